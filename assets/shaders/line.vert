uniform vec3 offset;

in vec3 in_position;
in vec3 in_colour;

centroid out vec3 colour;

void main() {
    // Drawn a little towards the eye, a line on a wall is not lost in it.
    gl_Position = view_projection * vec4(mix(in_position + offset, eye, 0.005), 1.0);
    colour = finish(in_colour * 2.0, 0.0);
}
