#pragma once

#include <tbb/enumerable_thread_specific.h>

#include "cpu/line_list.hpp"
#include "cpu/resolve.hpp"

namespace cellray {

/// Draws lines into a tile. In each channel of each band, one thread takes the wide strips and one the rest, so
/// no add is atomic.
///
/// Lines wait until there are many. If the tile is resolved before that, each band is drawn into a thread's
/// scratch bins just before its resolve, and bins for the whole tile are never needed.
class Painter {
public:
    void begin(const TilePlan& plan);
    LineLists& linesOfThisThread() { return lines_.local(); }
    void depositIfFull();
    void resolve(int firstBand, int endBand);
    void read(float* rgb, int stride) const;

private:
    struct Layer {
        const BinBand* band;
        int channel;
        std::size_t firstBin;
        std::array<Carries, 2> carried;  ///< By narrower strips, and by wide ones.
    };
    struct Scratch {
        Pages<std::uint32_t> bins;
        Resolver resolver;
    };

    void deposit(Layer& layer, bool wide, std::uint32_t* bins) const;
    void dropLines();
    [[nodiscard]] std::size_t resolvingThreads() const;

    const TilePlan* plan_ = nullptr;
    tbb::enumerable_thread_specific<LineLists> lines_;
    std::vector<Scratch> scratch_;  ///< One for each thread that resolves.
    std::vector<Layer> layers_;
    std::size_t binCount_ = 0;
    Pages<std::uint32_t> bins_;
    bool binsInUse_ = false;
    bool binsAreZero_ = true;  ///< The scratch bins too. A resolve leaves them so; a cancelled tile does not.
    Pages<float> resolved_;
};

}  // namespace cellray
