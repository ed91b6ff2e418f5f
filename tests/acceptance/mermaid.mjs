// Run by the script `mermaid`, with the program and some games. It adds games with hostile names of its own.

import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import {readFileSync, writeFileSync} from "node:fs";
import {JSDOM} from "jsdom";

globalThis.window = new JSDOM("").window;
globalThis.document = window.document;
const {default: mermaid} = await import("mermaid");
const [program, ...files] = process.argv.slice(2);

/** The text that a browser would show for a label as the parser holds it. It must make no element but <br>. */
function shown(label) {
    const box = document.createElement("div");
    box.innerHTML = label.replaceAll("ﬂ°°", "&#").replaceAll("ﬂ°", "&").replaceAll("¶ß", ";");
    box.querySelectorAll("br").forEach((lineBreak) => lineBreak.replaceWith("\n"));
    assert.equal(box.children.length, 0, label);
    return box.textContent;
}

async function parsed(text) {
    await mermaid.parse(text);
    return (await mermaid.mermaidAPI.getDiagramFromText(text)).db.getData();
}

function hostileGame(seed) {
    const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
    const pieces = ['"', "'", "\\", "\\n", "\n", " ", "[", "]", "(", ")", "{", "}", "|", ";", ":", "<script>", "<br>",
        "<b", "<", " < ", " > ", "&amp;", "#35;", "%%", "%%{init: {}}%%", "`", "**", "_", "$$", "-->", "@{", "end",
        "style a:#f;", "direction LR", "fa:fa-car", "1. ", "é", "戦", "🎮", "x"];
    const text = () => Array.from({length: 1 + below(5)}, () => pieces[below(pieces.length)]).join("");
    const ids = ["end", "graph", "subgraph", "style", "class", "classDef", "click", "call", "href", "default", "o", "x", "v",
        "direction", "TB", "flowchart", "linkStyle", "interpolate", "accTitle", "_self", "end_2", "default_2", "exit", "game"];
    const group = ids.splice(below(ids.length), 1)[0];
    const arrow = () => [{on: {signal: "go"}, label: text(), do: below(2) ? "push" : "replace", to: ids[below(ids.length)]},
        {on: {key: "Q"}, label: text(), do: "exit"}];
    return {
        format: "loopgraph", version: 1, title: text(), start: ids[0],
        groups: [{id: group, label: text(), transitions: arrow()}],
        loops: ids.map((id) => ({id, label: text(), group: below(4) ? undefined : group, transitions: arrow(),
            kind: ["stage", "title", "game-over"][below(3)]})),
    };
}

async function compareExport(file) {
    const game = JSON.parse(readFileSync(file, "utf8"));
    execFileSync(program, ["export", file, "-o", "game.mmd", "--force"]);
    const {nodes, edges} = await parsed(readFileSync("game.mmd", "utf8"));
    const idOf = (name) => name?.replace(/^loop\./, "");
    const owners = [...game.groups ?? [], ...game.loops];
    assert.deepEqual(
        new Map(nodes.filter((node) => !/^(game|exit)\./.test(node.id))
            .map((node) => [idOf(node.id), [shown(node.label), idOf(node.parentId)]])),
        new Map(owners.map((owner) => [owner.id, [owner.label ?? owner.id, owner.group]])));
    assert.equal(idOf(edges.find((edge) => edge.start === "game.start").end), game.start);
    for (const {id, transitions = []} of owners) {
        const drawn = edges.filter((edge) => idOf(edge.start) === id);
        assert.deepEqual(drawn.map((edge) => idOf(edge.end)),
            transitions.map((way) => way.to ?? (["exit", "quit"].includes(way.do) ? `exit.${id}` : id)));
        transitions.forEach((way, i) => {
            const label = shown(drawn[i].label);
            for (const part of [way.label, way.if, way.on?.signal]) {
                assert(!part || label.includes(part) || label.includes(JSON.stringify(part)), `${part} in ${label}`);
            }
        });
    }
}

/** A flowchart as people write them. Each edge has a label of its own. */
function foreignFlowchart(seed) {
    const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
    const oneOf = (...items) => items[below(items.length)];
    let count = 0;
    const node = () => oneOf("a", "B2", "c-d", "e_f", "ending", "меню", "7", "g.h", "styled") + oneOf("", "", "", ":::c", "[T]",
        "(T)", "([T])", "[[T]]", "[(T)]", "((T))", "(((T)))", ">T]", "{T}", "{{T}}", "[/T/]", "[\\T/]", '["T (x) #35;"]',
        "[T<br/>two]", `${++count}@{ shape: diam, label: "T" }`).replace("T", `Text ${++count}`);
    const nodes = () => below(5) ? node() : `${node()} & ${node()}`;
    const link = () => oneOf("-->|T|", " --> |T| ", " -- T --> ", " -. T .-> ", " == T ==> ", ' ---->|"T"| ', " -.->|T| ",
        " -- T --x ", ` e${++count}@-->|T| `, "\n  -->|T| ").replace("T", `way ${++count}`);
    const statements = (depth) => Array.from({length: 1 + below(4)}, () => {
        if (depth < 2 && !below(4)) return `subgraph s${++count}${oneOf("", " [Box]")}\n${nodes()}\n${statements(depth + 1)}end\n`;
        return nodes() + link() + nodes() + (below(3) ? "" : link() + node()) + oneOf("\n", ";\n", "; ", "\n%% c --> d\n");
    }).join("");
    return oneOf("graph TD\n", "flowchart LR;", "---\ntitle: T\n---\nflowchart\n") + statements(0) + "\n";
}

async function compareImport(text) {
    writeFileSync("foreign.mmd", text);
    execFileSync(program, ["import", "foreign.mmd", "-o", "foreign.loops.json", "--force"], {stdio: "pipe"});
    const {loops, groups = []} = JSON.parse(readFileSync("foreign.loops.json", "utf8"));
    const {nodes, edges} = await parsed(text);
    const ours = new Map([...loops, ...groups].map((owner) => [owner.id, owner.label ?? owner.id]));
    const theirs = new Map(nodes.map((node) => [node.id, shown(node.label)]));
    assert.deepEqual(loops.map((loop) => `${ours.get(loop.id)} in ${loop.group}`).sort(),
        nodes.filter((node) => !node.isGroup).map((node) => `${theirs.get(node.id)} in ${node.parentId}`).sort(), text);
    assert.deepEqual(
        loops.flatMap(({id, transitions = []}) =>
            transitions.map((way) => [ours.get(id), way.on.signal.split(" (")[0], ours.get(way.to)].join())).sort(),
        edges.map((edge) => [theirs.get(edge.start), shown(edge.label), theirs.get(edge.end)].join()).sort(), text);
}

let compared = 0;
for (let seed = 1; seed <= 150; ++seed) {
    const text = foreignFlowchart(seed * 7919);
    // Mermaid refuses a few mixtures of its own syntax.
    if (!await mermaid.parse(text, {suppressErrors: true})) continue;
    await compareImport(text);
    ++compared;
}
assert(compared >= 100, `Mermaid took only ${compared} flowcharts.`);
console.log(`We read ${compared} flowcharts as Mermaid does.`);

for (let seed = 1; seed <= 40; ++seed) {
    files.push(`hostile-${seed}.loops.json`);
    writeFileSync(files.at(-1), JSON.stringify(hostileGame(seed)));
}
for (const file of files) {
    await compareExport(file).catch((error) => {
        console.error(`${file}: ${error.message}`);
        process.exit(1);
    });
}
console.log(`Mermaid reads all ${files.length} exports as their games.`);
