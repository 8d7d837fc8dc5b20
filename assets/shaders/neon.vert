uniform vec3 offset;

in vec3 in_position;
in vec3 in_colour;

centroid out vec3 colour;

void main() {
    gl_Position = view_projection * vec4(in_position + offset, 1.0);
    colour = finish(in_colour * GLOW, fog_at(in_position + offset));
}
