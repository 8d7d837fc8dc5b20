// On a software renderer every line here costs frames: the PLAIN variant is one look-up and little else.
uniform sampler2DArray materials;
uniform sampler2D lightmap;
uniform sampler2D sky;

// With multisampling, a pixel's centre may lie outside the face, where an input that is not `centroid` is
// extrapolated: seen edge-on, without bound. Only the texture's coordinates stay so, for their derivatives.
in vec2 material_uv;
centroid in vec2 light_uv;
centroid in vec3 position;
centroid in vec3 normal;
centroid in vec2 sun_and_fog;
flat in vec4 traits;
flat in vec3 seams;
flat in vec3 plain_colour, sunshine, haze;
#if LIGHTS && !FULL_SHADING
centroid in vec3 light_lines[LIGHTS];
flat in vec3 light_colours[LIGHTS];
#endif

out vec4 pixel;

const float LIGHT_MAX = 4.0;

// Seams are computed rather than looked up, so they stay sharp at angles where a texture blurs.
float seam_shade(vec2 uv) {
    vec2 cell = uv * seams.xy;
    vec2 per_pixel = 1.0 / (fwidth(cell) + 1e-6);
    float row = floor(cell.y);
    cell.x += (row + 1.0) * seams.z;
    vec2 corner = vec2(floor(cell.x), row);
    vec2 half_width = seams.xy * (0.45 / 256.0);
    vec2 inside = (0.5 - half_width - abs(cell - corner - 0.5)) * per_pixel;  // In pixels, from the seam.
    vec2 width = half_width * per_pixel;
    vec2 line = max(1.0 - max(inside, 0.0), 0.0) * min(2.5 * width, 1.0);
    float shade = 1.0 - 0.68 * max(line.x, line.y);
#if PLAIN
    // In place of the picture: a paler rim to each panel, and no two neighbours of one tone.
    vec2 past_rim = inside - 9.0 * width;
    float rim = 1.0 - clamp(min(past_rim.x, past_rim.y), 0.0, 1.0);
    shade *= 0.82 + 0.19 * fract(dot(corner, vec2(0.38, 0.57))) + 0.15 * rim;
#endif
    return shade;
}

vec3 reflection(vec3 light, float sun) {
    vec3 ray = unit(position - eye);
    vec3 mirrored = reflect(ray, unit(normal));
    float grazing = pow(1.0 - min(abs(dot(ray, normal)), 1.0), 4.0);
    vec3 sky_root = textureLod(sky, sky_uv(mirrored), 0.0).rgb;
    vec3 around = mix(light * 0.25, sky_root * sky_root, FLOWING == 1 ? 0.6 : 0.0);
    float glint = pow(max(dot(mirrored, sun_direction), 0.0), 24.0);
    return (around * grazing * 0.5 + sun_colour * (sun * glint * 0.22)) * traits.y;
}

void main() {
    vec2 uv = material_uv;
#if FLOWING
    // Parabolas, for a wave that is cheaper than a sine.
    vec2 wave = fract(uv.yx * 2.0 + time * traits.z * 0.2) * 2.0 - 1.0;
    uv += wave * (1.0 - abs(wave)) * 0.12 + fract(time * traits.z * 0.02);
#endif
#if PLAIN
    vec4 paint = vec4(plain_colour, 0.0);
#else
    vec4 paint = texture(materials, vec3(uv, traits.x));
    paint.rgb *= paint.rgb;
#endif
#if CUTOUT
    bool is_hole = paint.a < 0.5;
    paint.a = 0.0;
#endif
#if BLENDED
    float opacity = paint.a;
    paint.a = 0.0;
#else
    float opacity = FLOWING == 1 ? traits.w : 1.0;
#endif
    vec4 baked = texture(lightmap, light_uv);
    // Steepening the sun's coverage gives shadows a cleaner edge than the lightmap's resolution would.
    float sun = clamp(baked.a * 2.0 - 0.5, 0.0, 1.0);
    vec3 light = baked.rgb * baked.rgb * LIGHT_MAX + sunshine * (sun * sun_and_fog.x);
#if FULL_SHADING
    for (int index = 0; index < LIGHTS; index++) light += dynamic_light(index, position, normal);
#elif LIGHTS
    for (int index = 0; index < LIGHTS; index++) light += light_colours[index] * light_fade(light_lines[index]);
#endif

    vec3 colour = paint.rgb * (light * (1.0 - paint.a) + paint.a * GLOW);
#if FULL_SHADING
    colour += reflection(light, sun);
#endif
#if !FLOWING
    colour *= seam_shade(uv);
#endif
    colour = root(mix(colour, haze, clamp(sun_and_fog.y, 0.0, 1.0)));
    pixel = vec4(tone(colour, float(1 - FULL_SHADING)), opacity);
#if CUTOUT
    if (is_hole) discard;  // Last, as derivatives are undefined once a neighbouring fragment is discarded.
#endif
}
