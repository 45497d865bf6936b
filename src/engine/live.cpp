#include "engine/live.hpp"

#include "engine/exposure.hpp"
#include "engine/painting.hpp"
#include "gpu/gpu_device.hpp"

namespace cellray {

struct LivePicture::State {
    Engine& engine;
    Painting painting;
    LightTexture light;

    void takeTile(const TilePlan& tile) {
        const Frame& frame = light.frame;
        if (auto* gpu = dynamic_cast<GpuDevice*>(&engine.device())) {
            light.texture.allocate(GL_RGBA32F, frame.width, frame.height, GL_LINEAR);
            gpu->copyTile(light.texture);
            if (!painting.done()) return;
            MeterSums sums(frame.width, frame.height);
            gpu->meter(light.texture, sums.width, sums.blockRowCount, sums.values);
            light.exposure = computeExposure(sums);
            return;
        }
        Fluence& staged = light.staging;
        readTileInto(engine.device(), staged, frame.width, frame.height, tile.x, tile.y);
        if (!painting.done()) return;
        light.texture.allocate(GL_RGB32F, frame.width, frame.height, GL_LINEAR);
        light.texture.upload(0, 0, frame.width, frame.height, GL_RGB, GL_FLOAT, staged.rgb.data());
        light.exposure = automaticExposure(staged);
    }
};

LivePicture::LivePicture(Tracer& tracer, const Frame& frame, LightTexture spare)
    : state_(
          new State{tracer.engine(), {tracer.engine(), frame, Painting::Pace::shortSteps}, std::move(spare)}) {
    state_->light.frame = frame;
}

LivePicture::LivePicture(LivePicture&&) noexcept = default;
LivePicture& LivePicture::operator=(LivePicture&&) noexcept = default;
LivePicture::~LivePicture() = default;

bool LivePicture::step() {
    if (state_->painting.done()) return false;
    if (const TilePlan* tile = state_->painting.step()) state_->takeTile(*tile);
    return !state_->painting.done();
}

double LivePicture::progress() const { return state_->painting.progress(); }

LightTexture LivePicture::take() {
    while (step()) {
    }
    return std::move(state_->light);
}

}  // namespace cellray
