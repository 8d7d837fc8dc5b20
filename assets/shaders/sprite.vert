// The shapes are numbered in view/sprites.py.
const int FIRE = 2, SMOKE = 3, BUBBLE = 5, SPARK = 6, BEAM = 7, TRACER = 8, SHADOW = 9, SCORCH = 10, SHAPES = 12;

in vec2 corner;
in vec4 timing;  // Age, life, shape, seed.
in vec4 place;  // Position, radius.
in vec4 motion;  // Vector, growth.
in vec4 paint;  // Colour, cover.
centroid out vec2 texel;
flat out vec4 tinted;
flat out float hot;

#if VIEWMODEL
const mat3 screen = mat3(0, -1, 0, 0, 0, 1, -1, 0, 0);
const vec3 viewer = vec3(0.0);
#else
#define screen transpose(mat3(view))
#define viewer eye
#endif

vec3 ribbon(vec3 start, vec3 line, float radius) {
    vec3 point = start + line * (0.5 + 0.5 * corner.x);
    // Never thinner than a pixel or so, or it would break up in the distance.
    radius = max(radius, 0.002 * distance(point, viewer));
    return point + unit(cross(line, viewer - start)) * (radius * corner.y);
}

void main() {
    int shape = int(timing.z);
    float age = timing.x, spent = timing.y > 0.0 ? age / timing.y : 0.0, rest = 1.0 - spent;
    float radius = place.w * mix(motion.w, 1.0, rest * rest * rest);
    float strength = rest, cover = rest, heat = rest * rest;
    float spin = 6.283 * timing.w + (shape == FIRE || shape == SMOKE ? (timing.w - 0.5) * age * 2.0 : 0.0);
    vec2 spun = mat2(cos(spin), sin(spin), -sin(spin), cos(spin)) * corner * radius;
    vec3 point;
    if (shape <= BUBBLE) {
        vec3 centre = place.xyz + motion.xyz * (age * (1.0 - 0.5 * spent));
        float far = max(distance(centre, viewer), 1e-3);
        point = centre + screen * vec3(spun, 0.0);
        // Drawn nearer than it is, so that the wall that it burst on does not cut it.
        point = mix(point, viewer, VIEWMODEL == 1 ? 0.0 : min(0.5 * radius / far, 0.5));
        // What would fill the screen would blind the player, and stall a software renderer.
        float room = smoothstep(0.9, 1.8, far / max(radius, 1e-3));
        strength *= room, cover *= room, heat *= room;
        if (room == 0.0) point = centre;
    } else if (shape == SPARK) {
        vec3 velocity = motion.xyz - vec3(0.0, 0.0, 600.0 * age);
        point = ribbon(place.xyz + 0.5 * (motion.xyz + velocity) * age, velocity * 0.035, radius);
    } else if (shape == BEAM) {
        point = ribbon(place.xyz, motion.xyz, radius);
    } else if (shape == TRACER) {
        float dash = min(160.0 / max(length(motion.xyz), 1.0), 0.6);
        point = ribbon(place.xyz + motion.xyz * (spent * (1.0 - dash)), motion.xyz * dash, radius);
        strength = heat = 1.0;
    } else {
        vec3 side = unit(cross(motion.xyz, vec3(0.6, 0.48, 0.64)));
        float lift = 0.25 + 0.0004 * distance(place.xyz, viewer);
        point = place.xyz + motion.xyz * lift + side * spun.x + cross(motion.xyz, side) * spun.y;
        if (shape == SCORCH) {
            strength = max(1.0 - age * 0.9, 0.0);  // The embers cool long before the mark fades.
            cover = min(4.0 * rest, 1.0);
        }
    }
#if VIEWMODEL
    gl_Position = viewmodel_projection * vec4(point, 1.0);
#else
    gl_Position = view_projection * vec4(point, 1.0);
#endif
    float clear = VIEWMODEL == 1 ? 1.0 : 1.0 - 0.6 * fog_at(place.xyz);
    vec3 shown = root(paint.rgb);
    tinted = vec4(shown * strength, paint.a * cover) * clear;
    hot = heat * clear * max(shown.r, max(shown.g, shown.b));
    texel = vec2((timing.z + 0.5 + 0.492 * corner.x) / float(SHAPES), 0.5 + 0.492 * corner.y);
}
