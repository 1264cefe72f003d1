// The coach's graph, list of mistakes and lessons.
function coachPanels() {
  const { players, headings } = game.coach;
  const signs = new Map(game.coach.signs);
  const chances = new Map(game.coach.chances);
  const mistakes = steps
    .flatMap((step, index) => (step.lessons ?? []).map((lesson) => ({ index, lesson })))
    .filter(({ lesson }) => signs.has(lesson.grade))
    .sort((a, b) => b.lesson.gravity - a.lesson.gravity || b.lesson.loss - a.lesson.loss);
  let chosenPlayer = players[0] ?? game.coach.chances[0][0];
  let chosenLesson;

  const subject = () => view().pov ?? chosenPlayer;
  const subjectsMistakes = () => mistakes.filter(({ index, lesson }) => lesson.player === subject() && isKnown(index));
  const sign = (grade) => make("b", `disc ${grade}`, signs.get(grade));
  const optionTagged = (lesson, tag) => lesson.options.find((option) => option.tags.includes(tag));

  function lessons() {
    const { pov } = view();
    const shown = (steps[here].lessons ?? []).filter((lesson) => !pov || lesson.player === pov);
    return shown.sort((a, b) => (b === chosenLesson) - (a === chosenLesson));
  }

  const mistake = () => lessons().find((lesson) => signs.has(lesson.grade));

  function open({ index, lesson }) {
    chosenLesson = lesson;
    go(index);
  }

  // The graph is in percentages, so that it fits any width without being drawn again.
  const across = (index) => (100 * index) / Math.max(steps.length - 1, 1);

  function shape(tag, attributes, ...children) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  }

  function placed(element, index, chance) {
    element.style.left = `${across(index)}%`;
    if (chance !== undefined) element.style.bottom = `${100 * chance}%`;
    return element;
  }

  function curve(points) {
    const even = 100 - 100 / chances.size;
    const line = points.map(([index, chance]) => `${across(index)},${100 - 100 * chance}`).join(" ");
    const area = `${across(points[0][0])},${even} ${line} ${across(points.at(-1)[0])},${even}`;
    const half = (name, y, height) => shape("svg",
      { y, height, width: 100, viewBox: `0 ${y} 100 ${height}`, preserveAspectRatio: "none", class: name },
      shape("polygon", { points: area }));
    return shape("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      half("ahead", 0, even), half("behind", even, 100 - even),
      shape("line", { x1: 0, x2: 100, y1: even, y2: even }), shape("polyline", { points: line }));
  }

  function drawGraph() {
    const all = chances.get(subject());
    const points = all.filter(([index]) => isKnown(index));
    const at = (place) => points.findLast(([index]) => index <= place);
    $("graph").hidden = !all.length;
    $("no-graph").hidden = all.length > 0 || !players.length;
    $("chance").replaceChildren(...(all.length ? [`${subject()}'s chance of winning: `, make("b", "", at(here)?.[2] ?? "not yet known")] : []));
    const rounds = view().stops.round.filter(isKnown).map((index) => placed(make("span", "round", steps[index].round), index));
    const dots = subjectsMistakes().filter(({ index }) => at(index)).reverse().map((found) => {
      const dot = placed(make("span", `dot ${found.lesson.grade}`), found.index, at(found.index)[1]);
      dot.title = `${found.lesson.title}: ${found.lesson.verdict}`;
      dot.onclick = (event) => { event.stopPropagation(); open(found); };
      return dot;
    });
    const scale = [1, 1 / chances.size, 0].map((chance) => placed(make("span", "tick", `${Math.round(100 * chance)}%`), 0, chance));
    $("graph").replaceChildren(...scale, ...rounds, points.length ? curve(points) : "", placed(make("span", "cursor"), here), ...dots);
  }

  function mistakeRow(found) {
    const { index, lesson } = found;
    const [played, best] = ["played", "best"].map((tag) => optionTagged(lesson, tag).name);
    const row = link(index, "", sign(lesson.grade),
      make("span", "", make("b", "", lesson.theme), make("span", "soft", ` R${steps[index].round}, move ${steps[index].move}`),
        make("span", "instead", `${played} → ${best}`)),
      make("span", "loss", `≈${Math.round(lesson.loss)}`));
    if (lesson === mistake()) row.setAttribute("aria-current", "step");
    row.onclick = (event) => {
      event.preventDefault();
      open(found);
      if ($("place").getBoundingClientRect().top < 0) $("place").scrollIntoView();
    };
    return row;
  }

  function drawMistakes() {
    const found = subjectsMistakes();
    const judged = players.includes(subject());
    const tally = [...signs.keys()].map((grade) => {
      const number = found.filter(({ lesson }) => lesson.grade === grade).length;
      return make("span", grade, `${number} ${number === 1 ? grade : `${grade.replace(/y$/, "ie")}s`}`);
    });
    $("mistakes-title").textContent = `${subject()}'s mistakes${view().pov ? " so far" : ""}, worst first`;
    $("tally").replaceChildren(...(judged ? tally : ["No decision of theirs was judged."]));
    $("mistakes").replaceChildren(...found.map(mistakeRow));
    const current = $("mistakes").querySelector("[aria-current]");
    if (current) $("mistakes").scrollTop = current.offsetTop - ($("mistakes").clientHeight - current.offsetHeight) / 2;
  }

  function optionTable({ options }) {
    const values = options.map((option) => option.value);
    const top = Math.max(...values), range = Math.max(top - Math.min(...values), 20);
    const rows = options.map(({ cards: text, name, value, figures: [margin, outFirst], tags }) => {
      const bar = make("span", "bar", make("i", ""));
      bar.firstChild.style.width = `${100 - (96 * (top - value)) / range}%`;
      const words = [make("span", "cards", ...cards(text)), name.slice(text.length), ...tags.map((tag) => make("span", `tag ${tag}`, tag))];
      return [make("div", "action", ...words), make("div", "value", bar, margin), outFirst];
    });
    const element = table([headings, ...rows]);
    options.forEach(({ tags, leads }, n) => {
      element.rows[n + 1].className = tags.join(" ");
      element.rows[n + 1].hidden = !leads;
    });
    if (options.every((option) => option.leads)) return [element];
    const more = make("button", "more", `Show all ${options.length} options`);
    more.onclick = () => {
      for (const row of element.rows) row.hidden = false;
      more.remove();
    };
    return [element, more];
  }

  function lessonPanel(lesson, isFirst) {
    const isMistake = signs.has(lesson.grade);
    const hasTable = lesson.options.length > 1 && (isFirst || isMistake);
    return make("div", `lesson small grade-${lesson.grade}`,
      make("p", "", make("b", "grade", isMistake ? `${signs.get(lesson.grade)} ${lesson.title}` : lesson.title), lesson.verdict),
      ...(lesson.reason ? lines([lesson.reason]) : []),
      ...(hasTable ? optionTable(lesson) : []));
  }

  function markHand(lesson) {
    const hand = [...$("seats").children].find((panel) => panel.dataset.player === lesson.player);
    hand.classList.add(`grade-${lesson.grade}`);
    for (const tag of ["played", "best"]) {
      const free = () => [...hand.querySelectorAll(`.card:not(.back, .${tag})`)];
      for (const name of optionTagged(lesson, tag).cards.split(" ")) {
        free().find((each) => each.textContent === name)?.classList.add(tag);
      }
    }
  }

  const buttons = players.map((player) => {
    const button = make("button", "", player);
    button.onclick = () => { chosenPlayer = player; draw(); };
    return button;
  });

  function draw() {
    const { pov } = view();
    $("story").hidden = Boolean(pov);
    $("so-far").hidden = !pov;
    $("subjects").hidden = Boolean(pov) || players.length < 2;
    buttons.forEach((button, n) => button.setAttribute("aria-pressed", players[n] === subject()));
    $("lessons").replaceChildren(...lessons().map((lesson, n) => lessonPanel(lesson, n === 0)));
    if (mistake()) markHand(mistake());
    drawGraph();
    drawMistakes();
  }

  $("subjects").append(...buttons);
  $("graph").onclick = ({ clientX }) => {
    const { left, width } = $("graph").getBoundingClientRect();
    go(Math.round(Math.max(0, Math.min((clientX - left) / width, 1)) * (steps.length - 1)));
  };
  return { draw, mistake };
}
