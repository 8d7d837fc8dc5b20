uniform sampler2D source;
uniform sampler2D bloom;

in vec2 uv;

out vec4 pixel;

void main() {
    vec3 colour = texture(source, uv).rgb;
#if BLOOM
    vec2 off_centre = uv - 0.5;
    colour = colour * colour + texture(bloom, uv).rgb * 0.075;
    colour = tone(root(colour * (1.0 - 0.5 * dot(off_centre, off_centre))), 1.0);
#endif
    pixel = vec4(colour, 1.0);
}
