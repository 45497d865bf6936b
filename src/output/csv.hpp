#pragma once

#include <cellray/export.hpp>
#include <span>

namespace cellray {

/// The rows of writePathsCsv, with no header.
void writeVertexRows(std::span<const Vertex> vertices, Vec2 worldOrigin, const ByteSink& sink);

}  // namespace cellray
