// The slider that cuts the tree into any number of segments.

// The fitted segments come described over all rows. Any other cut is described from the rows in the page.
function cutTree(cut) {
  for (const row of rows) row.segment = segmentOf(row.leaf, cut);
  const isFitted = cut === report.tree.suggested;
  const groups = report.tree.cuts[cut - 1].groups
    .map((group, index) => ({ ...group, name: String(index + 1) }))
    .slice(0, report.markers.length - 1);
  const grouping = groupingFrom("segment", isFitted ? report.groupings.segment : { title: "segment", count: cut, groups });
  if (!isFitted) for (const group of grouping.groups) group.traits = traitsOf(group.rows);
  Object.assign(groupings.segment, grouping);
}

function cutInWords() {
  const { count } = groupings.segment;
  const isSuggested = count === report.groupings.segment.count;
  return [whole(count), count === groupings.cluster.count && "the clusters", isSuggested && "suggested"]
    .filter(Boolean)
    .join(", ");
}

function setUpSlider() {
  const slider = byId("count");
  byId("count-choice").hidden = !(report.tree?.cuts.length > 1);
  if (byId("count-choice").hidden) return;
  const show = () => (slider.ariaValueText = byId("count-shown").textContent = cutInWords());
  slider.max = report.tree.cuts.length;
  slider.value = report.tree.suggested;
  slider.oninput = () => {
    cutTree(slider.valueAsNumber);
    update({ cut: slider.valueAsNumber, colouring: groupings.segment, hidden: new Set(), selectedGroup: null });
  };
  watch(["cut"], show);
  show();
}
