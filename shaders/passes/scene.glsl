// The baked scene, as GpuScene binds it. FEATURES is the scene's set of kUses bits.
layout(binding = 0) uniform usamplerBuffer paintTexture;
layout(binding = 1) uniform usamplerBuffer shapeTexture;
layout(binding = 2) uniform usamplerBuffer entryTable;
layout(binding = 3) uniform usamplerBuffer pieceTable;
layout(binding = 4) uniform usamplerBuffer substanceTable;
layout(binding = 5) uniform usamplerBuffer sourceTable;
layout(binding = 6) uniform usamplerBuffer spectrumTable;
layout(binding = 11) uniform usamplerBuffer blockTexture;
layout(binding = 12) uniform usamplerBuffer coverTexture;

#define uses(feature) ((FEATURES & (feature)) != 0u)

uint paintTexel(uint index) { return texelFetch(paintTexture, int(index)).x; }
uint shapeTexel(uint index) { return texelFetch(shapeTexture, int(index)).x; }
uint coverTexel(uint index) { return texelFetch(coverTexture, int(index)).x; }
uint blockTexel(uint index) { return texelFetch(blockTexture, int(index)).x; }
uint entryAt(uint index) { return texelFetch(entryTable, int(index)).x; }
uvec4 pieceRow(uint index) { return texelFetch(pieceTable, int(index)); }
uvec4 substanceRow(uint index) { return texelFetch(substanceTable, int(index)); }
uvec4 sourceRow(uint index) { return texelFetch(sourceTable, int(index)); }
uvec4 spectrumRow(uint index) { return texelFetch(spectrumTable, int(index)); }
