#version 430
// Adds up a pixel's two orientations, and mixes its channels into RGB.
#include "passes/pass.glsl"

layout(location = 0) uniform ivec2 corner;
layout(location = 1) uniform int firstTransposed;
layout(location = 2) uniform int perChannel;
layout(location = 3) uniform vec3 channelColors[3];
layout(location = 6) uniform vec2 fluenceScale;

layout(binding = 7) uniform samplerBuffer resolved;
#ifdef TO_TEXTURE
layout(binding = 0, rgba32f) writeonly uniform image2D picture;
#else
layout(std430, binding = 0) writeonly buffer PixelBlock { float rgb[]; };
#endif

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (pixel.x >= canvas.width) return;
    int across = resolvedAt(pixel.x, pixel.y + canvas.pad, rowsOf(canvas, 0), canvas.wideLevel);
    int down = firstTransposed + resolvedAt(pixel.y, pixel.x + canvas.pad, rowsOf(canvas, 1), canvas.wideLevel);
    vec3 color = vec3(0.0f);
    for (int channel = 0; channel < canvas.channels; ++channel) {
        color = withChannel(color, texelFetch(resolved, channel * perChannel + across).x,
                            texelFetch(resolved, channel * perChannel + down).x, channelColors[channel]);
    }
    color = scaleFluence(color, fluenceScale);
#ifdef TO_TEXTURE
    imageStore(picture, corner + pixel, vec4(color, 1.0f));
#else
    int first = 3 * (pixel.y * canvas.width + pixel.x);
    rgb[first] = color.x;
    rgb[first + 1] = color.y;
    rgb[first + 2] = color.z;
#endif
}
