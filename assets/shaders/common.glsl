// Put in front of every shader. render/uniforms.py fills the block, in this order.
layout(std140) uniform Frame {
    mat4 view_projection;
    mat4 view;
    mat4 projection;
    mat4 viewmodel_projection;  // From the camera's frame to clip space, for the first-person weapon.
    vec3 eye;
    float time;
    vec3 sun_direction;  // Towards the sun.
    float fog_distance;  // Where half of what is seen is fog.
    vec3 sun_colour;
    float shoulder;  // 1 when shaders tone-map for themselves, 0 when a later pass does.
    vec3 fog_colour;
    vec3 accent;
    vec3 probe_corner;
    vec3 probe_scale;
    vec4 lights[16];  // Pairs: the position with 1 / radius, then the colour.
};

uniform sampler3D probes;

const float GLOW = 2.4;  // How much brighter than its colour a level's glowing surface is.

// GLSL leaves the root of a negative number, and the direction of a zero vector, undefined. Use these instead.
#define root(x) sqrt(max(x, 0.0))
vec2 unit(vec2 vector) { return vector * inversesqrt(max(dot(vector, vector), 1e-20)); }
vec3 unit(vec3 vector) { return vector * inversesqrt(max(dot(vector, vector), 1e-20)); }

float fog_at(vec3 position) {
    return min(0.5 * distance(position, eye) / fog_distance, 1.0);
}

// The line to a dynamic light, in radii.
vec3 light_line(int index, vec3 position) {
    return (lights[2 * index].xyz - position) * lights[2 * index].w;
}

// What a dynamic light would give a surface if it did not fade. It is the same all over a plane.
vec3 light_colour(int index, vec3 position, vec3 normal) {
    return lights[2 * index + 1].rgb * clamp(dot(lights[2 * index].xyz - position, normal) * 0.05 + 0.2, 0.0, 1.0);
}

float light_fade(vec3 line) {
    float near = max(1.0 - dot(line, line), 0.0);
    return near * near;
}

vec3 dynamic_light(int index, vec3 position, vec3 normal) {
    return light_colour(index, position, normal) * light_fade(light_line(index, position));
}

// The linear light on something that stands in the level. Meant for vertex shaders.
vec3 light_at(vec3 position, vec3 normal) {
    vec4 probe = textureLod(probes, (position - probe_corner) * probe_scale, 0.0);
    vec3 light = probe.rgb * (1.0 + 0.35 * normal.z);
    light += sun_colour * (probe.a * max(dot(normal, sun_direction), 0.0));
    for (int index = 0; index < 3; index++) light += dynamic_light(index, position, normal);
    return light;
}

// Takes the square root of linear light. At strength 1, a cubic that follows sRGB's curve through the darks
// and mid tones, for far less than pow() costs, and rolls highlights off. At 0, it leaves them for the bloom.
vec3 tone(vec3 rooted, float strength) {
    rooted = min(rooted, 8.0 - 6.75 * strength);
    return rooted + strength * rooted * rooted * (0.32 - 0.384 * rooted);
}

// The last step for what is lit by the vertex.
vec3 finish(vec3 linear, float fog) {
    return tone(root(mix(linear, fog_colour, fog)), shoulder);
}

// Where a unit direction lies on the sky's picture: an equal-area disc, with the zenith in the middle.
vec2 sky_uv(vec3 direction) {
    return 0.5 + direction.xy * inversesqrt(8.02 * max(1.001 + direction.z, 0.001));
}
