#include <array>

#include "gl/context.hpp"
#include "gpu/gpu_device.hpp"
#include "particles/sprite_pipeline.hpp"
#include "particles/swarm.hpp"

namespace cellray {
namespace {

using namespace kernel;

constexpr uint kPageSlots = 1U << 21U;   // Fits the 128 MiB that a storage buffer may be limited to.
constexpr uint kJobsAtOnce = 1U << 18U;  // Keeps a dispatch well short of a driver's watchdog.

bool hasParabola(const std::vector<Piece>& pieces) {
    return std::ranges::any_of(pieces,
                               [](const Piece& piece) { return piece.xx != piece.yy || piece.xy != 0; });
}

class GpuSwarm final : public Swarm {
public:
    explicit GpuSwarm(GpuDevice& device) : scene_(device.scene()) {}

    void reset(std::uint32_t slots) override {
        layOut(slots);
        for (const Page& page : pages_) page.motes.clear(page.slots * sizeof(Mote));
    }

    std::vector<Mote> motes() override {
        std::vector<Mote> motes(slots_);
        for (const Page& page : pages_) {
            auto some = std::span(motes).subspan(page.start, page.slots);
            page.motes.download(some);
        }
        return motes;
    }

    void putMotes(std::vector<Mote> motes) override {
        layOut(static_cast<uint>(motes.size()));
        for (Page& page : pages_) page.motes.upload(std::span(motes).subspan(page.start, page.slots));
    }

    void advance(const Baked& baked, std::vector<Stream> streams) override {
        streams_.upload(streams);
        streamCount_ = static_cast<uint>(streams.size());
        if (std::exchange(piecesVersion_, baked.pieces.version) != baked.pieces.version) {
            parabolas_ = hasParabola(baked.pieces.values);
        }
        // Particles have no use for the rest, and each new set means compiling again.
        const uint features = baked.arena.features & (kUsesPaint | kUsesShapes | kUsesCurves);
        defines_ =
            "#define FEATURES " + std::to_string(features) + (parabolas_ ? "u\n#define PARABOLAS\n" : "u\n");
        scene_.bind();
        for (const Page& page : pages_) advance(page);
    }

    std::vector<vec4> states(Slots slots) override { return ask<vec4>(slots, ""); }
    std::vector<std::uint32_t> lives(Slots slots) override {
        return ask<std::uint32_t>(slots, "#define LIVES");
    }

    void placeLights(Slots slots, std::span<Source> sources) override {
        for (std::size_t first = 0; first < slots.size(); first += kPageSlots) {
            answer(partOf(slots, first), "#define LIGHTS", scene_.sources(),
                   sources.size() - slots.size() + first);
        }
    }

    void drawWithGl(const SpriteView& view, SpritePipeline& pipeline) override {
        pipeline.useSimulated(view);
        for (const Page& page : pages_) {
            bind(page);
            pipeline.drawQuads(std::size_t{page.slots} * view.parts);
        }
    }

    void drawLayer(const SpriteView& view, Image& layer) override {
        layer_.allocate(GL_RGBA8, layer.width, layer.height);
        glBindFramebuffer(GL_FRAMEBUFFER, target_.name());
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, layer_.name(), 0);
        glViewport(0, 0, layer.width, layer.height);
        glClearBufferfv(GL_COLOR, 0, std::array<GLfloat, 4>{}.data());
        // GL reads rows from the bottom.
        SpriteView flipped = view;
        flipped.height = -view.height;
        drawWithGl(flipped, pipeline_);
        glReadPixels(0, 0, layer.width, layer.height, GL_RGBA, GL_UNSIGNED_BYTE, layer.pixels.data());
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        gl::checkErrors();
    }

private:
    struct Page {
        gl::Buffer motes;
        uint start = 0;
        uint slots = 0;
    };
    struct Counts {
        uint due = 0;
        uint waiting = 0;
    };

    static Slots partOf(Slots slots, std::size_t first) {
        return slots.subspan(first, std::min<std::size_t>(kPageSlots, slots.size() - first));
    }

    void layOut(uint slots) {
        if (slots_ == slots) return;
        slots_ = 0;  // In case the memory runs out.
        pages_.clear();
        for (uint start = 0; start < slots; start += kPageSlots) {
            Page& page = pages_.emplace_back(Page{{}, start, std::min(kPageSlots, slots - start)});
            page.motes.reserve(page.slots * sizeof(Mote));
        }
        slots_ = slots;
    }

    /// As shaders/passes/particles.glsl expects.
    void bind(const Page& page) const {
        streams_.bindTexels(7, GL_RGBA32UI);
        page.motes.bindTexels(8, GL_RGBA32UI);
        glUniform1ui(0, streamCount_);
        glUniform1ui(1, page.start);
        glUniform1ui(2, page.slots);
    }

    /// Runs the pass in use, which adds to the list of those that are due after its first `due`.
    Counts run(uint due, auto dispatch) {
        Counts counts{due, 0};
        std::span bytes(&counts, 1);
        counts_.upload(bytes);
        counts_.bindStorage(0);
        stillDue_.bindStorage(1);
        dispatch();
        counts_.download(bytes);
        return counts;
    }

    Counts move(const Page& page, uint jobs, uint due, bool resume) {
        passes_.use("particle_move", resume ? defines_ + "#define RESUME" : defines_);
        bind(page);
        const uint room = page.slots / 256 + 8;  // Few ever wait, and any others try again later.
        std::swap(waiting_, resumed_);
        waiting_.reserve(room * sizeof(Mover));
        page.motes.bindStorage(2);
        waiting_.bindStorage(3);
        if (resume) resumed_.bindStorage(4);
        due_.bindTexels(9, GL_R32UI);
        glUniform1ui(3, jobs);
        glUniform1ui(4, room);
        const Counts left = run(due, [&] {
            for (uint first = 0; first < jobs; first += kJobsAtOnce) {
                glUniform1ui(5, first);
                gl::dispatch(std::min(jobs - first, kJobsAtOnce));
            }
        });
        return {left.due, std::min(left.waiting, room)};
    }

    void advance(const Page& page) {
        stillDue_.reserve(page.slots * sizeof(uint));
        passes_.use("particle_due");
        bind(page);
        for (Counts left = run(0, [&] { gl::dispatch(page.slots); }); left.due > 0;) {
            std::swap(due_, stillDue_);
            stillDue_.reserve(left.due * sizeof(uint));
            left = move(page, left.due, 0, false);
            while (left.waiting > 0) left = move(page, left.waiting, left.due, true);
        }
    }

    void answer(Slots slots, const std::string& defines, const gl::Buffer& answers, std::size_t firstAnswer) {
        passes_.use("particle_read", defines);
        due_.upload(slots);
        due_.bindTexels(9, GL_R32UI);
        answers.bindStorage(0);
        glUniform1ui(3, slots.size());
        glUniform1ui(4, firstAnswer);
        const auto [lowest, highest] = std::ranges::minmax(slots);
        for (uint page = lowest / kPageSlots; page <= highest / kPageSlots; ++page) {
            bind(pages_[page]);
            gl::dispatch(slots.size());
        }
    }

    template <class Answer>
    std::vector<Answer> ask(Slots slots, const std::string& defines) {
        std::vector<Answer> all(slots.size());
        for (std::size_t first = 0; first < slots.size(); first += kPageSlots) {
            auto some = std::span(all).subspan(first, partOf(slots, first).size());
            answers_.reserve(some.size_bytes());
            answer(partOf(slots, first), defines, answers_, 0);
            answers_.download(some);
        }
        return all;
    }

    const GpuScene& scene_;
    Passes passes_;
    std::string defines_;
    std::uint64_t piecesVersion_ = 0;
    bool parabolas_ = false;
    std::vector<Page> pages_;
    uint slots_ = 0;
    uint streamCount_ = 0;
    gl::Buffer streams_, counts_, due_, stillDue_, waiting_, resumed_, answers_;
    SpritePipeline pipeline_;
    gl::Texture layer_;
    gl::Framebuffer target_;
};

}  // namespace

std::unique_ptr<Swarm> makeGpuSwarm(GpuDevice& device) { return std::make_unique<GpuSwarm>(device); }

}  // namespace cellray
