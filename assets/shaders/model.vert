// Models are lit wholly here, by the vertex: on a software renderer their fragments then cost next to nothing.
in vec3 position, normal, albedo;
in vec3 surface;  // Accent, emission, gloss.
in vec3 forward, left, up, origin, tint;
in vec2 glow_and_flash;
centroid out vec3 colour;

#if VIEWMODEL
vec3 viewmodel_to_world(vec3 point) {
    return vec3(-point.y, point.z, -point.x) * mat3(view);
}
#endif

void main() {
    mat3 axes = mat3(forward, left, up);
    vec3 place = origin + axes * position;
    vec3 facing = unit(axes * normal);
    float shelter = 1.0;
#if VIEWMODEL
    gl_Position = viewmodel_projection * vec4(place, 1.0);
    // Darker underneath and towards the holder, as if shaded by its own bulk.
    shelter = clamp(0.62 + 0.13 * (place.z - origin.z) + 0.02 * position.x, 0.3, 1.15);
    // Lit as if it were small enough to fit inside its holder, where the probes are right.
    place = eye + 0.4 * viewmodel_to_world(place);
    facing = viewmodel_to_world(facing);
#else
    gl_Position = view_projection * vec4(place, 1.0);
#endif
    vec3 paint = albedo * mix(vec3(1.0), tint, surface.x);
    vec3 to_eye = unit(eye - place);
    vec3 light = light_at(place, facing);

    // A key light that follows the camera keeps the facets apart where the level's light is flat or dim.
    vec3 key = vec3(-0.48, 0.8, 0.36) * mat3(view);
    float shade = 0.5 + 0.5 * dot(facing, key);
    light = (0.8 * light + 0.25) * (0.14 + 1.45 * shade * shade * shade) * shelter;

    vec3 mirrored = reflect(-to_eye, facing);
    float glint = max(dot(mirrored, unit(key - 1.1 * to_eye)), 0.0);
    glint *= glint;
    float rim = 1.0 - max(dot(facing, to_eye), 0.0);
    rim *= rim;
    float sheen = surface.z * (0.16 * glint * glint + 0.05 * rim * (1.0 + mirrored.z));

    vec3 linear = (paint + sheen * (0.4 + paint)) * light;
    // Tone mapping bleaches what is bright, so lamps start from a deeper colour.
    vec3 lamp = paint * mix(vec3(1.0), root(paint), min(surface.y, 1.0));
    linear += lamp * (surface.y * glow_and_flash.x * (0.16 + 1.2 * shade * shade + 0.5 * rim));
    // A faint flash keeps its colour, so that a player under fire still shows whose side they are on.
    float flash = glow_and_flash.y;
    linear = mix(linear, (tint * 1.8 + 1.3 * flash * flash) * (0.6 + shade + 1.5 * rim), flash);
    // Half the fog, so that players and pickups stand out from the level behind them.
    colour = finish(linear, 0.5 * fog_at(place));
}
