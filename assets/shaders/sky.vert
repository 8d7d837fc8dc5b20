uniform vec3 offset;

in vec3 in_position;

centroid out vec3 ray;
flat out vec4 liquid_fog;

void main() {
    // Only a liquid is thick enough to hide the sky.
    liquid_fog = vec4(root(fog_colour), clamp(1.2 - fog_distance / 600.0, 0.0, 1.0));
#if BACKDROP
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(corner, 0.9999995, 1.0);
    ray = vec3(corner.x / projection[0][0], corner.y / projection[1][1], -1.0) * mat3(view);
#else
    gl_Position = view_projection * vec4(in_position + offset, 1.0);
    ray = in_position + offset - eye;
#endif
}
