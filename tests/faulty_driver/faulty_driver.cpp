// Preloaded into a program, this gives its OpenGL driver the fault that the variable FAULT names.
#include <GL/glcorearb.h>
#include <dlfcn.h>

#include <cstdlib>
#include <string>

extern "C" void* eglGetProcAddress(const char* name);

namespace {

template <class Function>
Function real(const char* name) {
    static const auto find =
        reinterpret_cast<decltype(&eglGetProcAddress)>(dlsym(RTLD_NEXT, "eglGetProcAddress"));
    return reinterpret_cast<Function>(find(name));
}

/// "arithmetic": every bounce is a little too strong.
void miscompile(GLuint shader, GLsizei /*count*/, const GLchar* const* texts, const GLint* /*lengths*/) {
    std::string source = texts[0];
    const std::string right = "(1.0f + restitution)";
    if (const auto at = source.find(right); at != std::string::npos) source.replace(at, 4, "(1.001");
    const char* text = source.c_str();
    real<PFNGLSHADERSOURCEPROC>("glShaderSource")(shader, 1, &text, nullptr);
}

/// "reset": work is dropped, and as the specification says, only a context that asked is told.
bool dropped = false;

void dropWork(GLuint /*x*/, GLuint /*y*/, GLuint /*z*/) { dropped = true; }

GLenum resetStatus() {
    GLint strategy = 0;
    real<PFNGLGETINTEGERVPROC>("glGetIntegerv")(GL_RESET_NOTIFICATION_STRATEGY, &strategy);
    return dropped && strategy == GL_LOSE_CONTEXT_ON_RESET ? GL_GUILTY_CONTEXT_RESET : GL_NO_ERROR;
}

/// "memory": there is none left once the work has started.
GLenum errorOnceStarted() { return dropped ? GL_OUT_OF_MEMORY : GL_NO_ERROR; }

/// "disguise": it passes for a graphics card, and gets the work that suits one.
const GLubyte* disguisedString(GLenum name) {
    if (name == GL_RENDERER) return reinterpret_cast<const GLubyte*>("A graphics card");
    return real<PFNGLGETSTRINGPROC>("glGetString")(name);
}

}  // namespace

extern "C" void* eglGetProcAddress(const char* name) {
    const std::string asked = std::getenv("FAULT") + std::string(" ") + name;
    if (asked == "arithmetic glShaderSource") return reinterpret_cast<void*>(miscompile);
    if (asked == "reset glDispatchCompute" || asked == "memory glDispatchCompute")
        return reinterpret_cast<void*>(dropWork);
    if (asked == "reset glGetGraphicsResetStatusARB") return reinterpret_cast<void*>(resetStatus);
    if (asked == "memory glGetError") return reinterpret_cast<void*>(errorOnceStarted);
    if (asked == "disguise glGetString") return reinterpret_cast<void*>(disguisedString);
    return real<void*>(name);
}
