// What is on show. All of it is in the URL's fragment, so that a link brings it back.

/** Each game's own script adds its panels, in the form that main.js has. */
const gamePanels = [];

const setting = (name) => new URLSearchParams(location.hash.slice(1)).get(name);

/** The setting if it is one of `choices`, and otherwise the first of them. */
const chosen = (name, choices) => (choices.includes(setting(name)) ? setting(name) : choices[0]);

/** The present fragment with some settings changed; an empty one is dropped. */
function fragmentWith(changes) {
  const settings = new URLSearchParams(location.hash.slice(1));
  for (const [name, value] of Object.entries(changes)) {
    if (value) settings.set(name, value);
    else settings.delete(name);
  }
  return `#${settings}`;
}

const currentInstall = () => installs.find(({ name }) => name === setting("install")) ?? installs.at(-1);

/** The installs that the current one can be compared with: earlier ones first, the nearest leading. */
function comparableInstalls() {
  const current = currentInstall();
  const distance = ({ position }) => (position < current.position ? current.position - position : position + installs.at(-1).position);
  return installs
    .filter(({ name }) => rowsOf("pairs", current).some(({ old }) => old === name))
    .sort((a, b) => distance(a) - distance(b));
}

const comparedInstall = () => comparableInstalls().find(({ name }) => name === setting("with")) ?? comparableInstalls()[0];
