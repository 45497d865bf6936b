#pragma once

#include <gmock/gmock.h>

#include "output/sandbox.hpp"

namespace cellray::test {

class Program : public testing::Test {
protected:
    Sandbox box;

    Program() {
        box.write("s.json",
                  R"({"cellray": 1, "rays": 2, "detectors": [{"name": "d", "from": [4, 0], "to": [4, 8]}],
            "lights": [{"type": "beam", "position": [1, 4], "width": 2}]})");
    }

    Outcome run(const std::string& script) { return box.run("PATH='" CELLRAY_BINARY_DIR "':$PATH\n" + script); }

    /// Starts a script whose OpenGL driver has that fault.
    static std::string faulty(const std::string& fault) {
        return "export LD_PRELOAD='" CELLRAY_FAULTY_DRIVER "' FAULT=" + fault + "\n";
    }

    void expectFailure(const std::string& script, int status, const std::string& words) {
        const Outcome outcome = run(script);
        EXPECT_EQ(outcome.status, status) << script;
        EXPECT_THAT(outcome.error, testing::HasSubstr(words)) << script;
    }
};

}  // namespace cellray::test
