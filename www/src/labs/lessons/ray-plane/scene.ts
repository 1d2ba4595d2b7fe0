export const SCENE = `#| overlays: no-gaps
camera at (0.6, 3.3, 8) target (0, 1.1, 0)
plane floor color body locked
ray look from (-2.8, 2.4, 0) direction (1.3, -0.64, 0)

let ahead is {unit(look.direction)}
let height is {dot(look.from - floor.at, floor.normal)}
let descent is {-dot(ahead, floor.normal)}
let t is {height / descent}
let foot is {look.from - height * floor.normal}
let landing is {look.from + t * ahead}

face side a {look.from} b {foot} c {landing} color bounds fill 0.07 width 0 when {t >= 0}
segment drop from {look.from} to {foot} color bounds width 3 label "height {height}" toward {-ahead}
segment shadow from {foot} to {landing} color muted width 1 dashed
angle square at {foot} from {look.from} to {landing} size 24 width 1 fill 0
dot below at {foot} color bounds width 6

# One stair for each unit of travel, and what is left of the last. Each drops by the descent.
let stairs is {min(if(look.hit, look.hit.distance, 4), 40)}
let nose is {look.from + ahead + descent * floor.normal}
let end is {look.from + stairs * ahead}
segment treads from {look.from} to {nose} copies {stairs} spacing {ahead} color muted width 1
segment risers from {nose} to {look.from + ahead} copies {stairs} spacing {ahead} color miss width 3
segment lastTread from {end - stairs % 1 * ahead} to {lastRiser.from} color muted width 1
segment lastRiser from {end + stairs % 1 * descent * floor.normal} to {end} color miss width 3
label riserName at {nose + min(2, stairs - stairs % 1 - 1) * ahead} text "descent {descent}" color miss toward {nose - look.from} when {stairs >= 1}

segment backward from {look.from} to {landing} color query width 1 dashed when {t < 0}
dot crossing at {landing} color miss width 8 marker ring label "behind the start" when {t < 0}
`;
