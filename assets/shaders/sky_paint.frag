// Paints the whole sphere once, as the square root of half its linear light. See sky_uv.
uniform vec3 zenith, middle, horizon, cloud;
uniform float clouds, stars, aurora, ground;

in vec2 uv;

out vec4 pixel;

float hash(vec2 cell) {
    uvec2 mixed = uvec2(ivec2(cell) + 4096) * uvec2(2654435761u, 2246822519u);
    uint bits = mixed.x ^ mixed.y;
    return float(((bits ^ (bits >> 15)) * 3266489917u) >> 8) / 16777216.0;
}

float noise(vec2 at) {
    vec2 cell = floor(at), share = smoothstep(0.0, 1.0, at - cell);
    float low = mix(hash(cell), hash(cell + vec2(1, 0)), share.x);
    return mix(low, mix(hash(cell + vec2(0, 1)), hash(cell + 1.0), share.x), share.y);
}

float fbm(vec2 at) {
    const mat2 finer = mat2(1.7, 1.2, -1.2, 1.7);
    vec2 second = finer * at, third = finer * second;
    return 0.53 * noise(at) + 0.27 * noise(second) + 0.13 * noise(third) + 0.07 * noise(finer * third);
}

float below(float value, float edge, float softness) {
    return 1.0 - smoothstep(edge - softness, edge + softness, value);
}

vec3 starlight(vec3 ray) {
    vec2 cell = floor(uv * 200.0);
    vec2 centre = 0.25 + 0.5 * vec2(hash(cell + 300.0), hash(cell + 600.0));
    float star = below(distance(uv * 200.0 - cell, centre), 0.07, 0.07) * pow(hash(cell), 12.0);
    return vec3(1.3, 1.4, 1.8) * (star * stars * mix(1.0, smoothstep(0.05, 0.6, ray.z), ground));
}

// A ringed giant across from the sun, high enough to show over an arena's walls.
vec3 with_planet(vec3 colour, vec3 ray) {
    vec3 centre = unit(vec3(mat2(-0.5, 0.85, -0.85, -0.5) * unit(sun_direction.xy + 1e-4), 0.62));
    if (dot(ray, centre) < 0.8) return colour;
    vec3 across = unit(cross(centre, vec3(0.25, 0.25, 1.0))), up = cross(across, centre);
    vec2 at = vec2(dot(ray, across), dot(ray, up)) / 0.24;
    float radius = length(at), bulge = root(1.0 - radius * radius);
    float day = smoothstep(-0.25, 0.7, dot(across * at.x + up * at.y - centre * bulge, sun_direction));
    float bands = noise(vec2(at.x * 0.8, (at.y + 0.22 * bulge) * 9.0));
    vec3 pale = mix(cloud, vec3(0.9), 0.3);
    vec3 face = mix(pale, accent * 0.5 + middle, smoothstep(0.3, 0.7, bands) * 0.6) * day * 0.8;
    float globe = below(radius, 1.0, 0.006);
    colour = mix(colour, mix(zenith, middle, 0.5) + face + accent * (0.3 * pow(radius, 12.0)), globe);
    float orbit = length(at * vec2(1.0, 4.2));
    float ring = below(abs(orbit - 1.72), 0.36, 0.015) * (1.0 - below(abs(orbit - 1.84), 0.03, 0.015));
    return mix(colour, pale, ring * (at.y > 0.0 ? 1.0 - globe : 1.0) * (0.3 + 0.4 * noise(vec2(orbit * 14.0))));
}

vec3 with_clouds(vec3 colour, vec3 ray, float sunward) {
    // Long level banks, lit from below on the side of the sun.
    vec2 at = ray.xy * 1.5 + vec2(abs(ray.z) * 9.0, abs(ray.z) * -6.0) + 7.0;
    float thick = fbm(at) - 0.72 + 0.36 * clouds - 0.25 * smoothstep(0.45, 0.9, abs(ray.z));
    float above = noise(at + vec2(0.27, -0.18)) - noise(at);
    vec3 belly = mix(cloud * 0.3, middle, 0.6);
    vec3 lit = mix(belly, cloud * (0.75 + 0.9 * sunward), smoothstep(-0.12, 0.1, above));
    return mix(colour, lit, (0.55 * smoothstep(0.0, 0.012, thick) + 0.35 * smoothstep(0.05, 0.065, thick)));
}

vec3 curtains(vec3 ray) {
    vec2 at = ray.xy / (max(ray.z, 0.0) + 0.6);
    float fold = fract(at.y * 0.9 + 0.9 * noise(at * 1.6 + 3.0));
    float sheet = smoothstep(0.0, 0.03, fold) * exp(-fold * 7.0) * (0.5 + 0.5 * noise(vec2(at.x * 26.0, fold)));
    return mix(vec3(0.05, 1.0, 0.45), vec3(0.6, 0.15, 1.0), min(fold * 3.0, 1.0)) * sheet;
}

vec3 with_ranges(vec3 colour, vec3 ray) {
    vec2 bearing = unit(ray.xy + 1e-6);
    for (float range = 0.0; range < 3.0; range++) {
        float crest = 0.19 - 0.07 * range - 0.3 * abs(fbm(bearing * (2.2 + range) + range * 9.0) - 0.5);
        vec3 rock = mix(mix(fog_colour, zenith, 0.3 + 0.2 * range), fog_colour, min((crest - ray.z) * 3.0, 0.8));
        colour = mix(colour, rock, below(ray.z, crest, 0.002));
    }
    return colour;
}

void main() {
    vec2 disc = (uv - 0.5) * 2.0;
    float spread = min(dot(disc, disc), 1.0);
    vec3 ray = vec3(disc * 2.0 * root(1.0 - spread), 1.0 - 2.0 * spread);
    float height = abs(ray.z), to_sun = max(dot(ray, sun_direction), 0.0), sunward = pow(to_sun, 6.0);

    vec3 colour = mix(root(horizon), root(middle), smoothstep(0.0, 0.42, height));
    colour = mix(colour, root(zenith), smoothstep(0.25, 0.95, height));
    colour = colour * colour + starlight(ray) + sun_colour * (0.1 * sunward + 0.35 * pow(to_sun, 120.0));
    if (aurora > 0.0) colour += curtains(ray) * (aurora * smoothstep(0.05, 0.35, ray.z));
    if (ground < 1.0) colour += mix(cloud, accent * 0.5, noise(disc * 4.0)) * pow(fbm(disc * 6.0), 5.0) * 2.0;
    colour = with_planet(colour + sun_colour * below(-to_sun, -0.9988, 0.0001) * 2.0, ray);
    if (ground > 0.0 && ray.z > -0.35 && ray.z < 0.2) colour = with_ranges(colour, ray);
    if (ground > 0.0) colour = mix(colour, mix(fog_colour, zenith, 0.2 + 0.6 * height), below(ray.z, -0.22, 0.12));
    if (clouds > 0.0) colour = mix(colour, with_clouds(colour, ray, sunward), smoothstep(0.12, 0.25, height));
    pixel = vec4(root(colour / 2.0) + (hash(gl_FragCoord.xy) - 0.5) / 255.0, 1.0);
}
