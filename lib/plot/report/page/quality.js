// The summary's measures, each as a question with its grade and its verdict.

function measureCard({ title, question, explanation, shown, grade, verdict }) {
  return element(
    "article.card",
    element("div.heading", element("h3", question), grade && element(`span.verdict.${grade}`, grade)),
    element("p", `${capitalised(title)}: `, element("b", shown), verdict !== explanation && `. ${verdict}`),
    element("p.note", explanation),
  );
}

function setUpQuality() {
  const { clusters, segments, segment_adjusted_rand: agreement } = report.measures;
  const told = [clusters, segments, !hasOwnSegments() && agreement];
  const measures = Object.values(report.measures).filter((measure) => !told.includes(measure));
  const known = measures.filter(({ shown }) => shown);
  fill(
    byId("quality"),
    element("h2", "How far to trust this"),
    element(
      "p",
      known.length
        ? "A flat picture of many columns loses something. Similar rows and clusters are found in the table itself, so they hold even where the picture is poor. The verdicts are rules of thumb."
        : "No measure of quality applies to these rows.",
    ),
    element("div.cards", known.map(measureCard)),
    measures.map(({ title, reason }) => reason && element("p.note", `No ${title}: ${reason}.`)),
  );
}
