uniform sampler2D sky;

in vec3 ray;

out vec4 pixel;

void main() {
    vec3 root = texture(sky, sky_uv(normalize(ray))).rgb;
    // Only the murk of a liquid is thick enough to hide the sky.
    pixel = vec4(finish(root * root * 2.0, clamp(1.2 - fog_distance / 600.0, 0.0, 1.0)), 1.0);
}
