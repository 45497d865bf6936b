#include "gpu/gpu_painter.hpp"

#include <fmt/core.h>

#include <cellray/error.hpp>

#include "gpu/tuning.hpp"

namespace cellray {
namespace {

// A band has under 2^25 bins and a tile under 2^7 bands, as its buffers are limited.
constexpr unsigned kBandTagShift = 25;
constexpr std::uint32_t kMostCarries = 1U << 22U;
constexpr std::uint32_t kCarriesWorthCollecting = 1U << 18U;
constexpr std::uint32_t kLinesAtOnce = 1U << 21U;  // Keeps a dispatch well short of a driver's watchdog.

int rowsIn(std::size_t floats) { return static_cast<int>(floats / 4); }

}  // namespace

void GpuPainter::begin(const TilePlan& plan) {
    plan_ = &plan;
    canvas_.upload(std::span(&plan.canvas, 1));
    gathers_.upload(plan.resolve->gathers);
    taps_.upload(plan.resolve->taps);
    const std::size_t perBin = sizeof(std::uint32_t) * plan.canvas.channels;
    bins_.resize(plan.bands.size());
    passes_.use("clear");
    for (std::size_t band = 0; band < bins_.size(); ++band) {
        const std::size_t bytes = plan.bands[band].bins * perBin;
        bins_[band].reserveForCompute(bytes);
        bins_[band].bindStorage(0);
        glUniform1ui(0, bytes / 64);
        gl::dispatchAlongside(bytes / 64);
    }
    gl::finishWrites();
    for (gl::Buffer& sheet : sheets_) sheet.reserveForCompute(plan.largestSheet() * perBin);
    resolved_.reserveForCompute(plan.resolvedPerChannel * perBin);
    counts_.reserveForCompute(sizeof(Counts) + kMostCarries * sizeof(std::uint32_t));
    counts_.upload(std::array{Counts{}});
    carried_.assign(bins_.size(), {});
}

void GpuPainter::awaitLines(std::uint32_t capacity) {
    capacity_ = capacity;
    lines_.reserveForCompute(sizeof(kernel::Line) * capacity);
    lineBands_.reserveForCompute(sizeof(std::uint32_t) * capacity);
    lines_.bindStorage(3);
    lineBands_.bindStorage(4);
    bindCanvas();
}

void GpuPainter::deposit(const Counts& counts) {
    if (counts.carries >= kCarriesWorthCollecting) collectCarries();
    lines_.bindTexels(7, GL_RGBA32UI);
    lineBands_.bindTexels(8, GL_R32UI);
    counts_.bindStorage(1);
    if (canvas().topLevel > kernel::kNarrow) depositWith("#define WIDE", counts);
    depositWith("", counts);
    gl::finishWrites();
}

void GpuPainter::depositWith(const std::string& defines, const Counts& counts) {
    const Tuning tuning = tuningOfThisDriver();
    const std::uint32_t share = tuning.linesPerInvocation;
    const std::uint32_t atOnce = kLinesAtOnce / kernel::cornersOf(canvas().method);
    passes_.use("deposit",
                fmt::format("#define METHOD {}u\n#define SHARE {}\n{}", canvas().method, share, defines));
    glUniform1ui(5, kMostCarries - 1);
    for (std::uint32_t number = 0; number < bins_.size(); ++number) {
        const BinBand& band = plan_->bands[number];
        const std::uint32_t count = counts.outputs.at(band.transposed);
        const std::uint32_t first = band.transposed != 0 ? capacity_ - count : 0;
        glUniform1i(2, band.start);
        glUniform1i(3, band.rows);
        glUniform1ui(4, number << kBandTagShift);
        bins_[number].bindStorage(0);
        for (std::uint32_t done = 0; done < count; done += atOnce) {
            const std::uint32_t some = std::min(count - done, atOnce);
            glUniform1i(0, static_cast<GLint>(first + done));
            glUniform1i(1, static_cast<GLint>(first + done + some));
            gl::dispatchAlongside((some - 1) / (share * tuning.interleave) + 1, tuning.interleave);
        }
    }
}

void GpuPainter::collectCarries() {
    std::array<Counts, 1> counts;
    counts_.download(counts);
    if (counts[0].carries == 0) return;
    if (counts[0].carries > kMostCarries) {
        throw RunError("the light overflows the GPU's sums; the CPU back end can draw it");
    }
    std::vector<std::uint32_t> carries(counts[0].carries);
    counts_.download(carries, sizeof(Counts));
    counts_.upload(std::array{Counts{}});
    for (const std::uint32_t carry : carries) {
        ++carried_[carry >> kBandTagShift][carry & ((1U << kBandTagShift) - 1)];
    }
}

void GpuPainter::applyCarries(std::size_t band) {
    std::vector<kernel::uvec2> carries;
    carries.reserve(carried_[band].size());
    for (const auto& [bin, times] : carried_[band]) carries.emplace_back(bin, times);
    for (std::size_t first = 0; first < carries.size(); first += gl::kMostThreads) {
        const auto some = std::span(carries).subspan(first, std::min(carries.size() - first, gl::kMostThreads));
        bandCarries_.upload(some);
        passes_.use("carry");
        glUniform1ui(0, some.size());
        bins_[band].bindStorage(0);
        bandCarries_.bindStorage(1);
        gl::dispatch(some.size());
    }
}

void GpuPainter::resolve(std::size_t band) {
    if (band == 0) collectCarries();
    applyCarries(band);
    const int rows = plan_->bands[band].rows;
    const int sheetRows = plan_->resolve->largestSheet * rows;
    bindCanvas();
    bins_[band].bindTexels(7, GL_RGBA32UI);
    gathers_.bindTexels(9, GL_RGBA32I);
    taps_.bindTexels(10, GL_RGBA32I);
    for (const ResolvePlan::Stage& stage : plan_->resolve->stages) {
        const bool isLast = &stage == &plan_->resolve->stages.back();
        const kernel::Gather& gather = plan_->resolve->gathers[stage.firstGather];
        passes_.use("resolve", std::string(gather.firstTap < gather.firstSheetTap ? "#define BINS\n" : "") +
                                   (gather.firstSheetTap < gather.endTap ? "#define SHEET" : ""));
        glUniform1i(0, rows);
        glUniform1i(2, sheetRows);
        glUniform1i(1, stage.firstGather);
        glUniform1i(3, isLast ? rowsIn(plan_->resolvedPerChannel) : sheetRows);
        glUniform1i(4, isLast ? rowsIn(plan_->bands[band].resolved) : 0);
        sheets_[0].bindTexels(8, GL_RGBA32F);
        (isLast ? resolved_ : sheets_[1]).bindStorage(0);
        gl::dispatch(rows / 4, stage.gathers, canvas().channels);
        std::swap(sheets_[0], sheets_[1]);
    }
}

void GpuPainter::compose(const std::string& defines) {
    passes_.use("compose", defines);
    bindCanvas();
    resolved_.bindTexels(7, GL_R32F);
    if (!defines.empty()) glUniform2i(0, plan_->x, plan_->y);
    glUniform1i(1, static_cast<GLint>(plan_->firstTransposed));
    glUniform1i(2, static_cast<GLint>(plan_->resolvedPerChannel));
    glUniform3fv(3, 3, &plan_->channelColors[0].x);
    glUniform2fv(6, 1, &plan_->fluenceScale.x);
    gl::dispatch(canvas().width, canvas().height);
}

void GpuPainter::read(float* rgb, int stride) {
    const std::size_t rowFloats = std::size_t{3} * canvas().width;
    pixels_.reserveForCompute(rowFloats * sizeof(float) * canvas().height);
    pixels_.bindStorage(0);
    compose("");
    const std::size_t rowsAtOnce = stride == canvas().width ? canvas().height : 1;
    for (std::size_t y = 0; y < static_cast<std::size_t>(canvas().height); y += rowsAtOnce) {
        std::span rows(rgb + 3 * y * stride, rowFloats * rowsAtOnce);
        pixels_.download(rows, y * rowFloats * sizeof(float));
    }
}

void GpuPainter::copyTo(const gl::Texture& picture) {
    glBindImageTexture(0, picture.name(), 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA32F);
    compose("#define TO_TEXTURE");
}

}  // namespace cellray
