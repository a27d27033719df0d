// A new season is another galaxy, so the page starts afresh, and without the old one's planet in its address.
const shownSeason = () => document.getElementById("season-state").dataset.season;

export const season = shownSeason();

document.addEventListener("planetwars:refreshed", () => shownSeason() === season || location.replace(location.pathname));
