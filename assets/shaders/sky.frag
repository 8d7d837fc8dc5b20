uniform sampler2D sky;

in vec3 ray;
flat in vec4 murk;

out vec4 pixel;

void main() {
    vec3 root = texture(sky, sky_uv(normalize(ray))).rgb * sqrt(2.0);
    pixel = vec4(tone(mix(root, murk.rgb, murk.a), float(1 - POLISHED)), 1.0);
}
