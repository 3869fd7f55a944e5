// Builds a player for each scene, and shows one at a time. Printing shows them all.

const { headings, note, scenes } = JSON.parse(document.getElementById("data").textContent);
const chooser = document.querySelector("select");
const articles = headings.map((heading) => {
  const article = document.querySelector("template").content.firstElementChild.cloneNode(true);
  article.querySelector("h1").textContent = heading;
  html(chooser, "option", "", heading);
  return document.querySelector("main").appendChild(article);
});
const players = scenes.map((scene, place) => new Player(articles[place], scene));

function choose() {
  players.forEach((player) => player.pause());
  articles.forEach((article, place) => article.classList.toggle("shown", place === chooser.selectedIndex));
  document.title = headings[chooser.selectedIndex] ?? "Plan";
}

chooser.onchange = choose;
choose();
document.querySelector("nav").hidden = scenes.length < 2;
Object.assign(document.getElementById("left-out"), { textContent: note, hidden: !note });

document.addEventListener("keydown", (event) => {
  const player = players[chooser.selectedIndex];
  const move = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
  if (!player || !move || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  player.go(player.step + move);
});
