uniform sampler2D sky;

centroid in vec3 ray;
flat in vec4 murk;

out vec4 pixel;

void main() {
    vec3 rooted = texture(sky, sky_uv(unit(ray))).rgb * root(2.0);
    pixel = vec4(tone(mix(rooted, murk.rgb, murk.a), float(1 - POLISHED)), 1.0);
}
