// Pictures as input, and files as output.
#include <fcntl.h>
#include <libdeflate.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "scene/png_metadata.hpp"
#include "scene/reader.hpp"
#include "scene/support.hpp"
#include "support/output_file.hpp"

namespace cellray {
namespace {

namespace fs = std::filesystem;
using namespace std::literals;
using testing::ElementsAre;
using testing::HasSubstr;

std::string word(std::uint32_t value) {
    std::string bytes;
    for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(value >> shift);
    return bytes;
}

std::string chunk(const std::string& typeAndData) {
    return word(typeAndData.size() - 4) + typeAndData +
           word(libdeflate_crc32(0, typeAndData.data(), typeAndData.size()));
}

enum ColorType : char { kGrey = 0, kRgb = 2, kPalette = 3, kGreyAlpha = 4, kRgba = 6 };

/// One row high.
std::string png(int width, char depth, ColorType type, const std::string& row, const std::string& chunks = "") {
    const std::string filtered = '\0' + row;
    std::string packed(filtered.size() + 100, '\0');
    libdeflate_compressor* compressor = libdeflate_alloc_compressor(1);
    packed.resize(
        libdeflate_zlib_compress(compressor, filtered.data(), filtered.size(), packed.data(), packed.size()));
    libdeflate_free_compressor(compressor);
    return "\x89PNG\r\n\x1a\n" +
           chunk("IHDR" + word(width) + word(1) + depth + static_cast<char>(type) + "\0\0\0"s) + chunks +
           chunk("IDAT" + packed) + chunk("IEND");
}

const std::string kMap = R"({"cellray": 1, "cells": {"size": 1, "image": "my map.png",
    "legend": {"#000000": "absorber", "#80808A": "glass", "#808080": "Glass", "#ffffff": "empty"}}})";

TEST(ImageCells, EveryKindOfPngGivesTheSameMap) {
    const std::vector<std::string> images{
        png(3, 8, kGrey, "\0\x80\xff"s),
        png(3, 16, kGrey, "\0\0\x80\x80\xff\xff"s),
        png(3, 8, kGreyAlpha, "\0\xff\x80\xff\x33\0"s),
        png(3, 8, kRgb, "\0\0\0\x80\x80\x8a\xff\xff\xff"s),
        png(3, 8, kRgba, "\0\0\0\xff\x80\x80\x80\xc0\1\2\3\x10"s),
        png(3, 2, kPalette, "\x90", chunk("PLTE\1\2\3\x80\x80\x80\0\0\0"s) + chunk("tRNS\0"s)),
    };
    const ScratchFolder folder;
    for (const std::string& image : images) {
        folder.put("my map.png", image);
        const Scene scene = readScene(folder.put("scene.json", kMap)).scene;
        EXPECT_THAT(scene.cells.grid, ElementsAre(1, 2, 0));
        EXPECT_THAT(scene.cells.legend, ElementsAre(Paint{"#", "absorber"}, Paint{"a", "glass"}));
        EXPECT_TRUE(parseScene(formatScene(scene)).scene == scene);
    }
}

TEST(ImageCells, RefusalsNameTheImage) {
    const ScratchFolder folder;
    const auto refusalOf = [&](const std::string& image) {
        folder.put("my map.png", image);
        return refusal(kMap, folder.path / "scene.json");
    };
    EXPECT_THAT(refusal(kMap, folder.path / "scene.json"), HasSubstr("my map.png: No such file"));
    EXPECT_THAT(refusalOf(png(2, 8, kGrey, "\0\x12"s)),
                HasSubstr(R"(pixel (1, 0) of "my map.png" is #121212)"));
    EXPECT_THAT(refusalOf(png(9000, 8, kGrey, "")), HasSubstr("limit of 8192"));
    EXPECT_THAT(refusalOf(png(9, 8, kGrey, "")), HasSubstr("damaged"));
    EXPECT_THAT(refusalOf("GIF89a"), HasSubstr("not a PNG"));
}

TEST(PictureWithScene, OpensAsThatScene) {
    const Scene scene = readScene(kEveryField).scene;
    const std::string text = formatScene(scene);
    EXPECT_THAT(formatSceneChunk(text).substr(4), testing::StartsWith("iTXtcellray\0\1\0\0\0"s));
    std::string picture = png(1, 8, kGrey, "x", chunk("tEXtTitle\0A"s) + formatSceneChunk(text));
    EXPECT_TRUE(parseScene(picture).scene == scene);
    EXPECT_EQ(parseScene(picture).format, SceneFormat::picture);

    EXPECT_THAT(refusal(picture.substr(0, 200)), HasSubstr("damaged"));
    picture[200] ^= 1;
    EXPECT_THAT(refusal(picture), HasSubstr("damaged"));
    EXPECT_THAT(refusal(png(1, 8, kGrey, "x"), "a.png"), HasSubstr("a.png: this picture carries no scene"));
}

class Output : public testing::Test {
protected:
    static void replace(const fs::path& target, std::string_view bytes) {
        OutputFile output(target);
        output.write(bytes);
        output.commit();
    }

    void expectUntouched() const {
        EXPECT_EQ(readFile(file), "earlier");
        EXPECT_EQ(std::distance(fs::directory_iterator(folder.path), {}), 1);
    }

    ScratchFolder folder;
    fs::path file = folder.put("out.txt", "earlier");
};

TEST_F(Output, ChangesNothingUntilCommitted) {
    {
        OutputFile output(file);
        output.write("half");
        EXPECT_EQ(readFile(file), "earlier");
    }
    expectUntouched();
}

TEST_F(Output, FollowsLinksAndKeepsPermissions) {
    const auto mine = fs::perms::owner_read | fs::perms::owner_write;
    permissions(file, mine);
    create_symlink(fs::path("out.txt"), folder.path / "link");
    replace(folder.path / "link", "new");
    EXPECT_TRUE(is_symlink(folder.path / "link"));
    EXPECT_EQ(readFile(file), "new");
    EXPECT_EQ(status(file).permissions(), mine);
}

TEST_F(Output, AnUnwritablePathFailsAtOnce) {
    EXPECT_THROW(OutputFile{folder.path / "missing/out.txt"}, RunError);
    EXPECT_THROW(OutputFile{folder.path}, RunError);
    EXPECT_THROW(OutputFile{""}, RunError);
}

TEST_F(Output, WritesStraightToAnOpenDescriptor) {
    const int descriptor = open(file.c_str(), O_WRONLY | O_APPEND);
    replace("/dev/fd/" + std::to_string(descriptor), " and later");
    close(descriptor);
    EXPECT_EQ(readFile(file), "earlier and later");
}

TEST_F(Output, AFailedWriteKeepsTheEarlierFile) {
    const auto writePastQuota = [&] {
        const rlimit quota{1000, 1000};
        setrlimit(RLIMIT_FSIZE, &quota);
        std::signal(SIGXFSZ, SIG_IGN);
        try {
            replace(file, std::string(2000, 'x'));
        } catch (const RunError&) {
            _exit(7);
        }
    };
    EXPECT_EXIT(writePastQuota(), testing::ExitedWithCode(7), "");
    expectUntouched();
}

TEST_F(Output, ASignalLeavesNoPartOfAFile) {
    const auto interrupted = [&] {
        removeUnfinishedFilesOnSignals();
        const OutputFile first(file);
        const OutputFile second(folder.path / "other.txt");
        std::raise(SIGTERM);
    };
    EXPECT_EXIT(interrupted(), testing::KilledBySignal(SIGTERM), "");
    expectUntouched();
}

}  // namespace
}  // namespace cellray
