#pragma once

#include <cellray/scene.hpp>
#include <optional>
#include <string_view>

namespace cellray {

/// Returns N if `target` has the form "LIST[N].FIELD".
std::optional<std::size_t> parseTargetIndex(std::string_view target, std::string_view list);

/// Throws FieldError unless every track moves a field that exists, through values that it may take.
void validateAnimation(const Scene& scene);

}  // namespace cellray
