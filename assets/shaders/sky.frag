uniform sampler2D sky;

centroid in vec3 ray;
flat in vec4 liquid_fog;

out vec4 pixel;

void main() {
    vec3 rooted = texture(sky, sky_uv(unit(ray))).rgb * root(2.0);
    pixel = vec4(tone(mix(rooted, liquid_fog.rgb, liquid_fog.a), float(1 - FULL_SHADING)), 1.0);
}
