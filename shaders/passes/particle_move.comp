#version 430
// One round of work on the particles that are due. With RESUME, they are those that the round before left in
// the middle of a leg.
#include "passes/pass.glsl"
#include "passes/scene.glsl"
#include "passes/particles.glsl"
#include "kernel/lookup.glsl"
#include "kernel/pieces.glsl"
#include "kernel/particle_mover.glsl"

#ifdef PARABOLAS
#define usesParabolas() true
#else
#define usesParabolas() false
#endif
#include "kernel/particle_moving.glsl"

layout(location = 3) uniform uint jobs;
layout(location = 4) uniform uint roomToWait;
layout(location = 5) uniform uint firstJob;

layout(std430, binding = 0) buffer CountBlock {
    uint dueCount;
    uint waitingCount;
};
layout(std430, binding = 1) writeonly buffer DueBlock { uint stillDue[]; };
layout(std430, binding = 2) writeonly buffer MoteBlock { Mote motes[]; };
layout(std430, binding = 3) writeonly buffer WaitingBlock { Mover waiting[]; };
layout(std430, binding = 4) readonly buffer ResumedBlock { Mover resumed[]; };
layout(binding = 9) uniform usamplerBuffer dueTable;

void main() {
    uint job = firstJob + gl_GlobalInvocationID.x;
    if (job >= jobs) return;
#ifdef RESUME
    Mover mover = resumed[job];
    uint index = mover.slot - pageStart;
    Stream stream = streamAt(streamOf(mover.slot));
#else
    uint index = texelFetch(dueTable, int(job)).x;
    Stream stream = streamAt(streamOf(pageStart + index));
    Mover mover;
    startMover(mover, moteAt(index), stream, pageStart + index);
#endif
    if (index >= pageSlots) return;  // Never; but some drivers refuse to set a uniform that is not used.
    Mote before = mover.mote;
    int budget = kBudget;
    bool done = advanceMover(mover, stream, ageOf(stream, youngerThan(stream, mover.slot)), budget);
    motes[index] = mover.mote;
    if (done) return;

    // Half a leg is cheaper to do again than to keep, unless it is all that a round gets done.
    uint place = roomToWait;
    if (mover.mote.startHigh == before.startHigh && mover.mote.sure == before.sure) {
        place = atomicAdd(waitingCount, 1u);
    }
    if (place < roomToWait) {
        waiting[place] = mover;
    } else {
        stillDue[atomicAdd(dueCount, 1u)] = index;
    }
}
