// On a software renderer every line here costs frames: the plain variant is two look-ups and little else.
uniform sampler2DArray materials;
uniform sampler2D lightmap;
uniform sampler2D sky;

in vec4 uvs;
in vec3 position;
in vec3 normal;
in vec2 sun_and_fog;
flat in vec4 traits;
flat in vec3 seams;

out vec4 pixel;

const float LIGHT_MAX = 4.0;
const float GLOW = 3.2;

// Seams are computed rather than looked up, so they stay sharp at angles where a texture blurs.
float seam_shade(vec2 uv) {
    vec2 cell = uv * seams.xy;
    vec2 footprint = fwidth(cell) + 1e-6;
    cell.x += floor(-cell.y) * seams.z;
    vec2 half_width = seams.xy * (0.45 / 256.0);
    vec2 from_seam = 0.5 - abs(fract(cell) - 0.5);
    vec2 per_pixel = 1.0 / footprint;
    vec2 line = clamp(1.0 + (half_width - from_seam) * per_pixel, 0.0, 1.0);
    line *= min(2.5 * half_width * per_pixel, 1.0);
    return 1.0 - 0.68 * max(line.x, line.y);
}

vec3 reflection(vec3 light, float sun) {
    vec3 ray = normalize(position - eye);
    vec3 mirrored = reflect(ray, normalize(normal));
    float grazing = pow(1.0 - min(abs(dot(ray, normal)), 1.0), 4.0);
    vec3 heaven = textureLod(sky, sky_uv(mirrored), 0.0).rgb;
    vec3 around = mix(light * 0.25, heaven * heaven, FLOWING == 1 ? 0.6 : 0.0);
    float glint = pow(max(dot(mirrored, sun_direction), 0.0), 24.0);
    return (around * grazing * 0.5 + sun_colour * (sun * glint * 0.22)) * traits.y;
}

void main() {
    vec2 uv = uvs.xy;
#if FLOWING
    // Parabolas, for a wave that is cheaper than a sine.
    vec2 wave = fract(uv.yx * 2.0 + time * traits.z * 0.2) * 2.0 - 1.0;
    uv += wave * (1.0 - abs(wave)) * 0.12 + fract(time * traits.z * 0.02);
#endif
    vec4 paint = texture(materials, vec3(uv, traits.x));
#if HOLED
    if (paint.a < 0.5) discard;
    paint.a = 0.0;
#endif
    vec4 baked = texture(lightmap, uvs.zw);
    // Steepening the sun's coverage gives shadows a cleaner edge than the lightmap's resolution would.
    float sun = clamp(baked.a * 2.0 - 0.5, 0.0, 1.0);
    vec3 light = baked.rgb * baked.rgb * LIGHT_MAX + sun_colour * (sun * sun_and_fog.x);
    for (int index = 0; index < LIGHTS; index++) light += passing_light(index, position, normal);

    vec3 colour = paint.rgb * paint.rgb * (light * (1.0 - paint.a) + paint.a * GLOW);
#if POLISHED
    colour += reflection(light, sun);
#endif
#if !FLOWING
    colour *= seam_shade(uv);
#endif
    pixel = vec4(finish(colour, sun_and_fog.y / (1.0 + sun_and_fog.y)), FLOWING == 1 ? traits.w : 1.0);
}
