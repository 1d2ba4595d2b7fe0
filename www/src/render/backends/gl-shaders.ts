import { BACK_TINT, CHECKER_SHADE, LAMP_SHARE, LIGHT, MAX_SHADOWS, RICHNESS, SHADE } from './shading.js';

/** What an instance is, as the first of its traits. The others: mirrored, chequered, and a capsule's half height. */
export const KIND = { mesh: 0, box: 1, quad: 2, triangle: 3, ground: 4, round: 5 } as const;

// All positions are relative to the eye, along the world's axes.
const COMMON = `#version 300 es
precision highp float;
uniform mat4 toClip;
uniform vec3 forward;
uniform float orthographic;
`;

export const VERTEX_SHADER = `${COMMON}
layout(location = 0) in vec3 position;
layout(location = 1) in vec4 row0;
layout(location = 2) in vec4 row1;
layout(location = 3) in vec4 row2;
layout(location = 4) in vec4 instanceColor;
layout(location = 5) in vec4 instanceTraits;
out vec3 point;
out vec3 local;
flat out vec4 color;
flat out vec4 traits;
flat out vec3 center;
flat out vec3 axisX;
flat out vec3 axisY;

void main() {
  // A round shape is traced inside its box, which needs room for the soft edge.
  vec4 corner = vec4(position * (instanceTraits.x == ${KIND.round}.0 ? 1.15 : 1.0), 1.0);
  point = vec3(dot(row0, corner), dot(row1, corner), dot(row2, corner));
  local = position;
  color = instanceColor;
  traits = instanceTraits;
  center = vec3(row0.w, row1.w, row2.w);
  axisX = vec3(row0.x, row1.x, row2.x);
  axisY = vec3(row0.y, row1.y, row2.y);
  gl_Position = toClip * vec4(point, 1.0);
}`;

const FRAGMENT_COMMON = `${COMMON}
uniform vec3 lamp;
uniform vec3 backColor;
uniform int shadowCount;
uniform vec4 shadowPlaces[${MAX_SHADOWS}];
uniform vec2 shadowRadii[${MAX_SHADOWS}];
in vec3 point;
in vec3 local;
flat in vec4 color;
flat in vec4 traits;
flat in vec3 center;
flat in vec3 axisX;
flat in vec3 axisY;
out vec4 pixel;

vec3 sightLine() {
  return orthographic > 0.5 ? forward : normalize(point);
}

float shadowOn(vec3 at, vec3 normal) {
  float lit = 1.0;
  if (normal.y < 0.05) return lit;
  for (int i = 0; i < shadowCount; i++) {
    float size = max(shadowRadii[i].x, shadowRadii[i].y);
    float lift = (shadowPlaces[i].w - at.y) / size;
    float reach = length((at.xz - shadowPlaces[i].xz) / shadowRadii[i]) / (1.0 + 0.04 * max(lift, 0.0));
    float below = smoothstep(-0.05, -0.01, lift) * step(at.y, shadowPlaces[i].y - 0.05 * size);
    lit *= 1.0 - 0.36 * below * normal.y * (1.0 - smoothstep(0.45, 1.25, reach)) / (1.0 + 0.12 * max(lift, 0.0));
  }
  return lit;
}

vec3 shade(vec3 base, vec3 at, vec3 normal, vec3 sight) {
  float facing = 0.5 + 0.5 * dot(normal, lamp);
  float light = mix(0.5 + 0.5 * normal.y, facing * facing, ${LAMP_SHARE});
  float gleam = 0.07 * pow(max(dot(normal, normalize(lamp - sight)), 0.0), 28.0);
  return min(base * mix(vec3(${SHADE}) * mix(vec3(1.0), base, ${RICHNESS}), vec3(${LIGHT}), light) * shadowOn(at, normal) + gleam, 1.0);
}

float checker(vec3 own) {
  vec3 side = clamp(own / (fwidth(own) + 1e-9), -1.0, 1.0);
  return mix(1.0, ${CHECKER_SHADE}, traits.z * (0.5 + 0.5 * side.x * side.y * side.z));
}
`;

export const FACETED_SHADER = `${FRAGMENT_COMMON}
// How many pixels it is to the nearest edge of a box, a quad or a triangle.
float pixelsToEdge() {
  vec3 inset = traits.x == ${KIND.triangle}.0 ? vec3(local.xz, 1.0 - local.x - local.z) : 1.0 - abs(local);
  vec3 pixels = inset / (fwidth(inset) + 1e-7);
  if (traits.x == ${KIND.box}.0) pixels += 1e3 * step(fwidth(local), vec3(1e-6));
  return traits.x == ${KIND.mesh}.0 ? 1e3 : min(pixels.x, min(pixels.y, pixels.z));
}

void main() {
  vec3 sight = sightLine();
  vec3 across = cross(normalize(dFdx(point)), normalize(dFdy(point)));
  vec3 normal = dot(across, across) > 1e-14 ? normalize(across) : -sight;
  bool back = gl_FrontFacing == (traits.y > 0.5);
  vec3 base = mix(color.rgb, backColor, back && color.a == 1.0 ? ${BACK_TINT} : 0.0) * checker(local);
  base *= mix(0.84, 1.0, smoothstep(0.4, 1.6, pixelsToEdge()));
  // A plane only cuts away what is under it; its face is painted with the ground.
  pixel = traits.x == ${KIND.ground}.0 ? vec4(0.0) : vec4(shade(base, point, normal, sight), 1.0) * color.a;
}`;

export const ROUND_SHADER = `${FRAGMENT_COMMON}
uniform float focal;

// Where a ray enters (side -1) or leaves (side 1) a ball, measured from its closest approach to keep its digits.
float crossBall(vec3 from, vec3 sight, float radius, float side) {
  float nearest = -dot(from, sight);
  vec3 gap = from + sight * nearest;
  return nearest + side * sqrt(max(radius * radius - dot(gap, gap), 0.0));
}

vec3 crossCapsule(vec3 from, vec3 sight, vec3 axis, float halfHeight, float radius, float side) {
  vec3 flatSight = sight - axis * dot(sight, axis);
  float speed = length(flatSight);
  float height = side * dot(sight, axis) * halfHeight * 2.0;
  if (speed > 1e-4) {
    float along = crossBall(from - axis * dot(from, axis), flatSight / speed, radius, side) / speed;
    height = dot(from + sight * along, axis);
  }
  vec3 core = axis * clamp(height, -halfHeight, halfHeight);
  return from + sight * crossBall(from - core, sight, radius, side);
}

void main() {
  vec3 sight = sightLine();
  float radius = length(axisX);
  vec3 axis = normalize(axisY);
  float halfHeight = traits.w;
  vec3 from = point - center;

  // The gap between the line of sight and the capsule's segment gives an edge that is smooth at any size.
  vec3 gap = from - sight * dot(from, sight);
  vec3 seenAxis = axis - sight * dot(axis, sight);
  gap -= seenAxis * clamp(dot(gap, seenAxis) / max(dot(seenAxis, seenAxis), 1e-9), -halfHeight, halfHeight);
  float unitsPerPixel = (orthographic > 0.5 ? 1.0 : max(dot(center, forward), radius)) / focal;
  float cover = clamp(0.5 + (radius - length(gap)) / unitsPerPixel, 0.0, 1.0);

  vec3 surface = crossCapsule(from, sight, axis, halfHeight, radius, -1.0);
  vec4 clip = toClip * vec4(center + surface, 1.0);
  bool inside = clip.z < -clip.w;
  if (inside) {
    surface = crossCapsule(from, sight, axis, halfHeight, radius, 1.0);
    clip = toClip * vec4(center + surface, 1.0);
  }
  vec3 normal = normalize(surface - axis * clamp(dot(surface, axis), -halfHeight, halfHeight));
  vec3 own = vec3(dot(surface, axisX), dot(surface, axis), dot(surface, cross(axisX, axis)));
  vec3 base = mix(color.rgb, backColor, inside ? ${BACK_TINT} : 0.0) * checker(own);
  if (cover <= 0.0 || clip.z < -clip.w) discard;
  gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
  pixel = vec4(shade(base, center + surface, inside ? -normal : normal, sight), 1.0) * color.a * cover;
}`;
