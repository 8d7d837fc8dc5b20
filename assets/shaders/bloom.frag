uniform sampler2D source;

in vec2 uv;

out vec4 pixel;

vec3 tap(float x, float y) {
    vec3 colour = texture(source, uv + vec2(x, y) / vec2(textureSize(source, 0))).rgb;
#if BRIGHTS
    colour = clamp(colour * colour, 0.0, 8.0);
    colour *= smoothstep(0.9, 2.2, max(colour.r, max(colour.g, colour.b)));
#endif
    return colour;
}

void main() {
    pixel = vec4((tap(-0.9, -0.9) + tap(0.9, -0.9) + tap(-0.9, 0.9) + tap(0.9, 0.9)) / 4.0, 1.0);
}
