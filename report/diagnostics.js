// What the game drops or misreads, by code.

function diagnosticsPanel(install) {
  const rank = ({ severity }) => ["error", "warning", "note"].indexOf(severity);
  const example = ([file, line, message]) =>
    element("li", {}, file && element("small", {}, line ? `${file}:${line} ` : `${file} `), message);
  const code = ({ severity, code, count, examples }) =>
    element("details", { open: severity === "error" },
      element("summary", {}, element("span", { class: `badge ${severity}` }, severity), ` ${code} `, element("small", {}, shown(count))),
      element("ul", {}, examples.map(example), count > examples.length && element("li", {}, note("rtsql check lists the rest."))));
  const codes = [...rowsOf("diagnostics", install)].sort((a, b) => rank(a) - rank(b) || b.count - a.count);
  return [section("What the game drops or misreads", element("div", { id: "diagnostics" }, codes.map(code)))];
}
