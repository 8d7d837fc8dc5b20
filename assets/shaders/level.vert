uniform vec3 offset;

in vec3 in_position;
in vec3 in_normal;
in vec2 in_uv;
in vec4 in_traits;  // Layer, sheen, flow, opacity.
in vec3 in_seams;
in vec3 in_colour;
in vec2 in_light_uv;

out vec2 material_uv;
centroid out vec2 light_uv;
centroid out vec3 position;
centroid out vec3 normal;
centroid out vec2 sun_and_fog;
flat out vec4 traits;
flat out vec3 seams;
flat out vec3 plain_colour;
// A software renderer reads a uniform anew for every few fragments, and these cost it far less.
flat out vec3 sunshine, haze;
#if LIGHTS && !FULL_SHADING
centroid out vec3 light_lines[LIGHTS];
flat out vec3 light_colours[LIGHTS];
#endif

void main() {
    position = in_position + offset;
    gl_Position = view_projection * vec4(position, 1.0);
    normal = in_normal;
    material_uv = in_uv;
    light_uv = in_light_uv;
    // Depth, unlike distance, can be interpolated across a face of any size.
    sun_and_fog = vec2(max(dot(in_normal, sun_direction), 0.0), 0.5 * gl_Position.w / fog_distance);
    traits = in_traits;
    seams = in_seams;
    plain_colour = in_colour;
    sunshine = sun_colour;
    haze = fog_colour;
#if LIGHTS && !FULL_SHADING
    for (int index = 0; index < LIGHTS; index++) {
        light_lines[index] = light_line(index, position);
        light_colours[index] = light_colour(index, position, normal);
    }
#endif
}
