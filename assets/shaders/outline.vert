// A model's shell, inside out and a little larger on the screen, so that it shows only round the edge.
in vec3 position, normal;
in vec3 forward, left, up, origin, tint;
in vec2 glow_and_flash;
centroid out vec3 colour;

const float WIDTH = 0.0042;  // Of half the screen's height.

void main() {
    mat3 axes = mat3(forward, left, up);
    gl_Position = view_projection * vec4(origin + axes * position, 1.0);
    // Ink sets a near figure apart from any wall. A far one is too small for that, and swells in its own colour.
    float far = smoothstep(650.0, 800.0, gl_Position.w * 1.5 / projection[1][1]);
    vec2 outward = unit((mat3(view) * (axes * normal)).xy) * vec2(projection[0][0] / projection[1][1], 1.0);
    gl_Position.xy += outward * (WIDTH * gl_Position.w * mix(1.0, 0.5, far));
    colour = finish(tint * mix(0.02, 1.3 * glow_and_flash.x, max(far, float(SILHOUETTE))), 0.0);
}
