export const SCENE = `camera at (-2.2, 3.8, 8.7) target (-0.5, 0.85, 0)
ray look from (-4, 0.9, 0) direction (1.7, 0.2, 0.1)
sphere ball at (2.2, 1.2, 0) radius 1.2
slider t min -1 max 4 value 1.7 step 0.05

let tip is {look.from + look.stride}
let p is {look.from + t * look.stride}
let hasEnd is {exists(look.to) and distance(look.to, tip) < 1e-9}
let isPastEnd is {exists(look.to) and t * length(look.stride) > distance(look.from, look.to) + 1e-9}
let isOnRay is {t >= 0 and not isPastEnd}

label startName at {look.from} text "start" color query
label tipName at {tip} text "{if(hasEnd, 'end', 'direction')}" color query
dot strides at {tip + look.stride} copies 11 spacing {look.stride} color query width 6 behind hide when {not hasEnd and length(look.stride) > 0.35}
segment beyond from {if(t < 0, look.from, tip)} to {p} color muted width 1.25 dashed when {not isOnRay}
dot onRay at {p} color bounds width 11 behind faint when {isOnRay}
dot offRay at {p} color bounds width 11 marker ring when {not isOnRay}
label tName at {p} text "*t* = {t:2}" color bounds toward (0, -1, 0)
`;
