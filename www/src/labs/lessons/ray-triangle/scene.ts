export const SCENE = `#| overlays: no-labels no-normals
camera at (0.2, 3, 8.4) target (0.6, 1.6, 0)
triangle sail a (-1.9, 0.3, 0) b (2.2, 0.4, 0) c (0.2, 3.4, -0.4) color body opacity 0.4
ray look from (-1.7, 2.2, 2.2) to (3.6, 0.3, -2.6)

dot a at {sail.corners[0]} color x width 18 label "a" toward {a - mix(b, c, 0.5)}
dot b at {sail.corners[1]} color y width 18 label "b" toward {b - mix(c, a, 0.5)}
dot c at {sail.corners[2]} color z width 18 label "c" toward {c - mix(a, b, 0.5)}

# Areas as they are seen down the ray. Each piece's share is the weight of the corner across from it.
let whole is {dot(look.direction, cross(b - a, c - a))}
let wa is {dot(look.direction, cross(b - look.from, c - look.from)) / whole}
let wb is {dot(look.direction, cross(c - look.from, a - look.from)) / whole}
let wc is {1 - wa - wb}
dot p at {wa * a + wb * b + wc * c} color {if(min(wa, wb, wc) < -1e-12, "miss", "hit")} width 9

face pieceA a {p} b {b} c {c} color x width 1 fill {if(wa < 0, 0.1, 0.3)} dashed {wa < 0}
face pieceB a {p} b {c} c {a} color y width 1 fill {if(wb < 0, 0.1, 0.3)} dashed {wb < 0}
face pieceC a {p} b {a} c {b} color z width 1 fill {if(wc < 0, 0.1, 0.3)} dashed {wc < 0}
segment edgeA from {b} to {c} color x width 2.5
segment edgeB from {c} to {a} color y width 2.5
segment edgeC from {a} to {b} color z width 2.5
label shareA at {mix(p, mix(b, c, 0.5), 0.64)} text "{wa}" color x centered
label shareB at {mix(p, mix(c, a, 0.5), 0.64)} text "{wb}" color y centered
label shareC at {mix(p, mix(a, b, 0.5), 0.64)} text "{wc}" color z centered
`;
