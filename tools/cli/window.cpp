#include "cli/commands.hpp"
#include "editor/editor.hpp"

namespace cellray::cli {

ExitStatus openWindow([[maybe_unused]] const Arguments& arguments) {
#if CELLRAY_WINDOW
    const std::string name = arguments.scene.empty() ? kStartScene : arguments.scene;
    SceneFile file = openSceneFile(name, arguments);
    const auto time = arguments.timeIsGiven ? std::optional(arguments.time) : std::nullopt;
    runEditor({std::move(file), name, isBundled(name), arguments.backend, time});
    return kDone;
#else
    throw InputError("this build has no window; cellray --help lists the commands");
#endif
}

}  // namespace cellray::cli
