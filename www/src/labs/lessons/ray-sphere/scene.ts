export const SCENE = `#| overlays: no-normals no-gaps
camera at (0.3, 4.4, 17) target (0, 1.9, 0) fov 17
sphere ball at (1, 1.8, 0) radius 1.8 color body opacity 0.4
ray look from (-3.3, 2.4, 0) to (3.4, 3.2, 0)

let r is {ball.radius * abs(ball.scale.x)}
let ahead is {unit(look.direction)}
let along is {dot(ball.at - look.from, ahead)}
let foot is {look.from + along * ahead}
let gap is {distance(foot, ball.at)}
let outward is {if(gap > 1e-6, foot - ball.at, perp(ahead))}
# A miss has no half chord, so the marks that need it go away.
let halfChord is {sqrt(r^2 - gap^2)}
let entry is {foot - halfChord * ahead}

circle rim at {ball.at} radius {r} normal {unit(cross(ahead, outward))} color muted width 1
segment sight from {look.from} to {ball.at} color muted width 1 dashed
segment line from {look.from} to {foot} color query width 1.25
dimension run from {look.from} to {foot} offset 44 toward {outward} color query label "along {along}"
face wedge a {ball.at} b {foot} c {entry} color paper fill 0.55 width 0
segment drop from {ball.at} to {foot} color miss width 3 label "gap {gap}" toward {ahead}
segment spoke from {ball.at} to {entry} color bounds width 3 label "radius {r}" toward {-unit(outward) - ahead}
segment chord from {entry} to {foot} color normal width 3 label "half chord {halfChord}" toward {outward}
angle square at {foot} from {ball.at} to {look.from} size 24 width 1 fill 0
dot wayIn at {entry} color hit width 10
dot wayOut at {foot + halfChord * ahead} color hit width 8 marker ring
dot center at {ball.at} width 6
dot nearest at {foot} width 6
`;
