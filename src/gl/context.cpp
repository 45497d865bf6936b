#include "gl/context.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/core.h>
#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <cellray/error.hpp>
#include <mutex>
#include <string_view>

namespace cellray::gl {
namespace {

std::string text(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

GLint64 number(GLenum name) {
    GLint64 value = 0;
    glGetInteger64v(name, &value);
    return value;
}

template <class Function>
Function eglFunction(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

/// Hardware first. The default display would need an X server.
std::vector<EGLDisplay> headlessDisplays() {
    const auto queryDevices = eglFunction<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    const auto queryString = eglFunction<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    std::vector<EGLDeviceEXT> devices(32);
    EGLint count = 0;
    if (queryDevices != nullptr) queryDevices(static_cast<EGLint>(devices.size()), devices.data(), &count);
    devices.resize(count);
    std::vector<EGLDisplay> displays;
    std::ptrdiff_t hardware = 0;
    for (EGLDeviceEXT device : devices) {
        const char* extensions = queryString(device, EGL_EXTENSIONS);
        const bool software = extensions != nullptr && std::string_view(extensions).contains("device_software");
        displays.insert(software ? displays.end() : displays.begin() + hardware++,
                        eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
    }
    return displays;
}

EGLContext createContext(EGLDisplay display) {
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return EGL_NO_CONTEXT;
    eglBindAPI(EGL_OPENGL_API);
    // Unless it is asked to, a driver does not tell of a reset, and goes on with wrong results. Not all can.
    for (const EGLint onReset : {EGL_LOSE_CONTEXT_ON_RESET, EGL_NO_RESET_NOTIFICATION}) {
        const std::array<std::array<EGLint, 2>, 5> attributes{{
            {EGL_CONTEXT_MAJOR_VERSION, 4},
            {EGL_CONTEXT_MINOR_VERSION, 3},
            {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT},
            {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, onReset},
            {EGL_NONE},
        }};
        EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes[0].data());
        if (context != EGL_NO_CONTEXT) return context;
    }
    return EGL_NO_CONTEXT;
}

}  // namespace

HeadlessContext::HeadlessContext() {
    for (EGLDisplay display : headlessDisplays()) {
        context_ = createContext(display);
        if (context_ == EGL_NO_CONTEXT) continue;
        display_ = display;
        if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE && loadFunctions())
            return;
        eglDestroyContext(display, context_);
    }
    throw NoDeviceError("no OpenGL 4.3 context can be had through EGL");
}

// The display stays initialised: every context of the process on this device shares it.
HeadlessContext::~HeadlessContext() {
    if (eglGetCurrentContext() == context_)
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
}

void HeadlessContext::makeCurrent() const {
    if (eglGetCurrentContext() == context_) return;
    eglBindAPI(EGL_OPENGL_API);
    if (eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
        throw NoDeviceError(fmt::format("the OpenGL context cannot be used (EGL error {:#x})", eglGetError()));
    }
}

bool loadFunctions() {
    // The pointers are libglvnd's and serve every context, so once all are loaded they are left alone:
    // another thread may be calling through them.
    static std::mutex loading;
    const std::scoped_lock lock(loading);
    if (GLAD_GL_VERSION_4_3 != 0) return glGetString(GL_VERSION) != nullptr;
    return gladLoadGL(eglGetProcAddress) != 0;
}

bool hasCompute() { return number(GL_MAJOR_VERSION) * 10 + number(GL_MINOR_VERSION) >= 43; }

bool isSoftware() {
    const std::string name = rendererName();
    return name.starts_with("llvmpipe") || name.starts_with("softpipe");
}

std::string rendererName() { return text(GL_RENDERER); }

std::vector<std::pair<std::string, std::string>> deviceFacts() {
    GLint groups = 0;
    glGetIntegeri_v(GL_MAX_COMPUTE_WORK_GROUP_COUNT, 0, &groups);
    const auto limit = [](GLenum name) { return std::to_string(number(name)); };
    return {{"renderer", text(GL_RENDERER)},
            {"vendor", text(GL_VENDOR)},
            {"OpenGL", text(GL_VERSION)},
            {"GLSL", text(GL_SHADING_LANGUAGE_VERSION)},
            {"storage buffer bytes", limit(GL_MAX_SHADER_STORAGE_BLOCK_SIZE)},
            {"storage buffers per shader", limit(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS)},
            {"texture side", limit(GL_MAX_TEXTURE_SIZE)},
            {"buffer texture texels", limit(GL_MAX_TEXTURE_BUFFER_SIZE)},
            {"work groups", std::to_string(groups)},
            {"invocations per group", limit(GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS)},
            {"shared memory bytes", limit(GL_MAX_COMPUTE_SHARED_MEMORY_SIZE)}};
}

void checkErrors() {
    constexpr GLenum kContextLost = 0x0507;  // From OpenGL 4.5, but older drivers report it too.
    const bool wasReset = GLAD_GL_ARB_robustness != 0 && glGetGraphicsResetStatusARB() != GL_NO_ERROR;
    const GLenum error = wasReset ? kContextLost : glGetError();
    if (error == GL_NO_ERROR) return;
    if (error == GL_OUT_OF_MEMORY) throw RunError("the GPU is out of memory");
    if (error == kContextLost) throw RunError("the OpenGL context was lost");
    throw RunError(fmt::format("OpenGL error {:#x}", error));
}

}  // namespace cellray::gl
