// A new season is another galaxy, so the page starts afresh, and without the old one's planet in its address.
const shownSeason = () => document.body.dataset.liveState.split(" ")[0];
const first = shownSeason();

export const season = document.getElementById("season-state").dataset.season;

document.addEventListener("planetwars:refreshed", () => shownSeason() === first || location.replace(location.pathname));
