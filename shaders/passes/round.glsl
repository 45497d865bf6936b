// One round of tracing. A pass includes this, and defines sink() and main(). With RESUME, the rays are those
// that the round before left waiting.
#include "passes/pass.glsl"
#include "passes/scene.glsl"
#include "kernel/tracing.glsl"

layout(location = 0) uniform uint firstRay;
layout(location = 1) uniform uint rayCount;
layout(location = 2) uniform int legsPerRay;

layout(std430, binding = 0) buffer CountBlock {
    uint waitingCount;
    uint outputCount[2];
};
layout(std430, binding = 1) readonly buffer ResumedBlock { Ray resumed[]; };
layout(std430, binding = 2) writeonly buffer WaitingBlock { Ray waiting[]; };

void sink(Ray ray, Leg leg);

void traceRound(float reach) {
    if (gl_GlobalInvocationID.x >= rayCount) return;
    int budget = kBudget;
#ifdef RESUME
    Ray ray = resumed[gl_GlobalInvocationID.x];
    ray.legsLeft = legsPerRay;
#else
    Ray ray;
    startRay(ray, firstRay + gl_GlobalInvocationID.x, legsPerRay, budget);
#endif
    do {
        do {
            Leg leg;
            if (advance(ray, reach, leg, budget)) sink(ray, leg);
        } while (isBusy(ray) && !isAtJunction(ray) && budget > 0);
        if (isAtJunction(ray)) budget = advanceJunction(ray, budget - 4);
    } while (uses(kUsesShapes) && isBusy(ray) && budget > 0);
    if (ray.phase != kEnded) waiting[atomicAdd(waitingCount, 1u)] = ray;
}
