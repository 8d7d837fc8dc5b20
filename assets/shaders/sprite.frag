uniform sampler2D atlas;
centroid in vec2 texel;
flat in vec4 tinted;
flat in float hot;
out vec4 pixel;

void main() {
    vec4 shape = textureLod(atlas, texel, 0.0);
    pixel = vec4(tinted.rgb * shape.r + hot * shape.g, tinted.a * shape.a);
}
