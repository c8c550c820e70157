const data = JSON.parse(document.getElementById('data').textContent);

const TONES = {
  identical: 'good',
  passed: 'good',
  broken: 'bad',
  failed: 'bad',
};
const WHY_ALONE = {
  new: 'A new route: it has no "before".',
  uncompared: 'The old version could not be photographed.',
  identical: 'Every pixel is the same before and after.',
};

/** Strings become text nodes, so nothing in the data is ever read as markup. */
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat().filter(Boolean));
  return node;
}

const styled = (tag, className, ...children) => element(tag, { className }, ...children);
const badge = (state) => styled('span', `badge ${TONES[state] ?? 'open'}`, state);

function image(file, alt) {
  return element('img', { src: `data:image/png;base64,${data.pictures[file]}`, alt, draggable: false });
}

/** Both pictures of a pair are shown at one scale, so that a page that grew wider looks wider. */
function scaled(picture, widest, alt) {
  const node = Object.assign(image(picture.file, alt), { width: picture.width, height: picture.height });
  node.style.width = `${(picture.width / widest) * 100}%`;
  return node;
}

function figure(title, note, ...content) {
  return element('figure', {}, element('figcaption', {}, element('b', {}, title), note), ...content);
}

function shotFigure(title, picture, widest, name) {
  const frame = styled('div', 'frame', scaled(picture, widest, `${title}: ${name}`));
  return figure(title, `${picture.width} × ${picture.height}`, frame);
}

function slider(before, after, widest, name) {
  const layers = [
    styled('div', 'layer', scaled(after, widest, `After: ${name}`)),
    styled('div', 'layer old', scaled(before, widest, `Before: ${name}`)),
  ];
  const range = element('input', { type: 'range', value: 50, ariaLabel: `How much of "before" shows: ${name}` });
  const frame = styled('div', 'frame wipe', layers, range, styled('div', 'handle'));
  range.addEventListener('input', () => frame.style.setProperty('--at', `${range.value}%`));
  return figure('Before', element('b', {}, 'After'), frame);
}

function views({ state, route, size, before, after, difference }) {
  const name = `${route} on ${size}`;
  const widest = Math.max(before?.picture?.width ?? 0, after.picture?.width ?? 0);
  const view = (kind, ...figures) => {
    const node = styled('div', `view ${kind}`, figures);
    node.style.setProperty('--width', `${widest}px`);
    return node;
  };
  if (!difference) {
    const [title, picture] = after.picture ? ['After', after.picture] : ['Before', before?.picture];
    return [
      WHY_ALONE[state] && styled('p', 'note', WHY_ALONE[state]),
      picture && view('alone', shotFigure(state === 'identical' ? 'Before and after' : title, picture, widest, name)),
    ];
  }
  const drawing = styled('div', 'frame', image(difference.file, `The pixels that differ: ${name}`));
  return [
    view('side', shotFigure('Before', before.picture, widest, name), shotFigure('After', after.picture, widest, name)),
    view('slider', slider(before.picture, after.picture, widest, name)),
    view('difference', figure('Difference', 'red: strong · pink: faint', drawing)),
  ];
}

function card(pair, index) {
  const { state, route, size, before, after, amount } = pair;
  const title = element('h3', {}, styled('span', 'route', route), ' ', styled('span', 'quiet', size));
  const facts = styled('span', 'quiet facts', [amount, ...after.notes].filter(Boolean).join(' · '));
  const errors = [
    ...after.errors.map((error) => styled('li', 'bad', error)),
    ...(before?.errors ?? []).map((error) => styled('li', 'open', `Before: ${error}`)),
  ];
  return element(
    'details',
    { id: `pair-${index}`, className: `card pair ${size}`, open: state !== 'identical' },
    element('summary', {}, title, facts, badge(state)),
    styled('div', 'body', errors.length > 0 && styled('ul', 'errors', errors), views(pair)),
  );
}

function goTo(target) {
  target.open = true;
  target.querySelector('summary').focus({ preventScroll: true });
  target.scrollIntoView();
}

function indexEntry({ state, route, size }, index) {
  const label = [styled('span', 'route', route), ' ', styled('span', 'quiet', size), badge(state)];
  const onclick = (event) => {
    event.preventDefault();
    goTo(cards[index]);
  };
  return element('li', {}, element('a', { href: `#pair-${index}`, onclick }, label));
}

function receiptEntry({ name, status, command, time, notes }) {
  const head = styled('div', 'row', styled('span', 'name', name), styled('span', 'quiet', time), badge(status));
  const lines = notes.map((note) => styled('p', 'quiet', note));
  return element('li', {}, head, command && styled('code', 'quiet', command), lines);
}

function logCard({ title, lines }) {
  const summary = element('summary', {}, element('h3', {}, title), styled('span', 'quiet facts', 'log'));
  return element('details', { className: 'card', open: true }, summary, element('pre', {}, lines.join('\n')));
}

function heading({ branch, base, tree, at, browser, verdict, pairs }) {
  const differing = pairs.filter(({ state }) => state !== 'identical').length;
  const facts = [`${differing} of ${pairs.length} screens to look at`, `tree ${tree} against ${base}`, browser, at];
  const advice = verdict.advice && styled('p', 'quiet', `${verdict.advice} `, element('code', {}, verdict.command));
  return [
    element(
      'div',
      {},
      styled('p', 'eyebrow', 'Visual review'),
      element('h1', {}, branch),
      styled('p', 'quiet', facts.join(' · ')),
    ),
    styled('div', 'verdict', styled('span', `badge ${verdict.tone}`, verdict.text), advice),
  ];
}

const cards = data.pairs.map(card);
document.title = `Visual review: ${data.branch}`;
document.getElementById('top').append(...heading(data));
document.getElementById('index').append(...data.pairs.map(indexEntry));
document.getElementById('receipt').append(...data.checks.map(receiptEntry));
document.getElementById('pairs').append(...cards);
document.getElementById('logs').append(...data.logs.map(logCard));

const choices = [...document.getElementsByName('view')];
for (const choice of choices) {
  choice.addEventListener('change', () => {
    document.body.dataset.view = choice.value;
  });
}

let current = -1;
document.addEventListener('focusin', ({ target }) => {
  if (target.closest('.pair')) current = cards.indexOf(target.closest('.pair'));
});
document.addEventListener('keydown', ({ key, ctrlKey, metaKey, altKey }) => {
  if (ctrlKey || metaKey || altKey) return;
  choices[Number(key) - 1]?.click();
  const step = { j: 1, k: -1 }[key.toLowerCase()];
  if (step && cards[current + step]) goTo(cards[current + step]);
});
