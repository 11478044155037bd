// Starts the page. The scripts are joined into one module, in the order that assets.cmake gives.

for (const [name, colour] of Object.entries(theme))
  document.documentElement.style.setProperty(`--${name}`, colour);

setUpOverview();
setUpGroups();
setUpQuality();
setUpRows();
setUpSelection();
setUpLegend();
setUpSlider();
setUpMap();
setUpGestures();
