// Put in front of every shader. render/uniforms.py fills the block, in this order.
layout(std140) uniform Frame {
    mat4 view_projection;
    mat4 view;
    mat4 projection;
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
    vec4 lights[16];  // Pairs: the position with 1 / radius squared, then the colour.
};

uniform sampler3D probes;

float fog_at(vec3 position) {
    float far = distance(position, eye) / fog_distance;
    return far / (1.0 + far);
}

vec3 passing_light(int index, vec3 position, vec3 normal) {
    vec3 to_light = lights[2 * index].xyz - position;
    float near = max(1.0 - dot(to_light, to_light) * lights[2 * index].w, 0.0);
    float facing = clamp(dot(to_light, normal) * 0.05 + 0.2, 0.0, 1.0);
    return lights[2 * index + 1].rgb * (near * near * facing);
}

// The linear light on something that stands in the level. Meant for vertex shaders.
vec3 light_at(vec3 position, vec3 normal) {
    vec4 probe = textureLod(probes, (position - probe_corner) * probe_scale, 0.0);
    vec3 light = probe.rgb * (1.0 + 0.35 * normal.z);
    light += sun_colour * (probe.a * max(dot(normal, sun_direction), 0.0));
    for (int index = 0; index < 3; index++) light += passing_light(index, position, normal);
    return light;
}

// At strength 1, rolls highlights off and encodes to sRGB, within 2%, with none of the cost of pow().
// At strength 0, a plain square root, which keeps the highlights for the bloom.
vec3 tone(vec3 linear, float strength) {
    vec3 root = sqrt(linear * inversesqrt(1.0 + strength * linear * linear));
    return root + (0.14 * strength) * (root - root * root);
}

// The last step of every opaque fragment.
vec3 finish(vec3 linear, float fog) {
    return tone(mix(linear, fog_colour, fog), shoulder);
}

// Where a unit direction lies on the sky's picture: an equal-area disc, with the zenith in the middle.
vec2 sky_uv(vec3 direction) {
    return 0.5 + direction.xy * inversesqrt(8.02 * (1.001 + direction.z));
}
