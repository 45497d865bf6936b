// The baked scene. Lengths are in grid units from the world's origin; the cells of both the paint texture
// and the shape texture are a power of two units wide.

// What a scene uses. A shader is compiled for one set of these, and holds no code for the rest.
CONST uint kUsesPaint = 1u;
CONST uint kUsesShapes = 2u;
CONST uint kUsesCurves = 4u;
CONST uint kUsesGlass = 8u;
CONST uint kUsesGlassShapes = 16u;
CONST uint kUsesDiffuse = 32u;
CONST uint kUsesIdeal = 64u;
CONST uint kUsesSplitters = 128u;
CONST uint kUsesFilters = 256u;
CONST uint kUsesSpectra = 512u;
CONST uint kUsesBlocks = 1024u;
CONST uint kUsesStacks = 2048u;
CONST uint kUsesFewPieces = 4096u;  // A scene with shapes has this, and rays try them all;
CONST uint kUsesLists = 8192u;      // or this, and rays find them in the shape texture.
CONST uint kUsesOutlines = 16384u;  // Shapes other than glass.

CONST uint kFewPieces = 32u;   // Each has a bit in a mask. Past about twice this, the shape texture is faster anyway.
CONST uint kLeastStack = 24u;  // Shapes of glass in one cell make the feature; as many entries, a long list.

struct Arena {
    float width;
    float height;
    float skin;  // Several times the rounding error of a position: anything closer is in the same place.
    float decay;
    int columns;  // The world in grid units, rounded up.
    int rows;
    int paintShift;  // log2 of a cell's width.
    int shapeShift;
    int paintColumns;
    int paintRows;
    int shapeColumns;
    uint edgeMaterial;
    uint bounces;
    uint seed;
    uint sources;
    uint features;
    int blockShift;
    int blockColumns;
    uint pieces;
    int unused;
};

// Where each texture keeps a grid unit. That of paint ends in a border of empty cells, which stands for the rest
// of the world.
FN Uint paintCellOf(IN(Arena) grid, Int2 unit) {
    Int column = min(unit.x >> grid.paintShift, grid.paintColumns - 1);
    Int row = min(unit.y >> grid.paintShift, grid.paintRows - 1);
    return Uint(row * grid.paintColumns + column);
}

FN Uint shapeCellOf(IN(Arena) grid, Int2 unit) {
    return Uint((unit.y >> grid.shapeShift) * grid.shapeColumns + (unit.x >> grid.shapeShift));
}

FN Uint blockOf(IN(Arena) grid, Int2 unit) {
    return Uint((unit.y >> grid.blockShift) * grid.blockColumns + (unit.x >> grid.blockShift));
}

// A texel's low 24 bits hold, for each quadrant of travel, the side of the largest square of like cells
// that starts at it. A paint texel's top byte is its material.
//
// Large worlds have a third, coarse texture. A block of cells that have one paint and no pieces has a texel like
// a painted cell's, and any other block has 0.
CONST uint kSkipBits = 6u;
CONST uint kLongestSkip = 63u;
CONST uint kPaintShift = 24u;

// A shape texel with kListed is not skips but the list of the pieces in its cell, later shapes first. A list of one
// is that entry itself, and so has kAlone. Any other is the place of its first entry.
//
// A texture of the same size, which only scenes with glass shapes have, names the glass that covers each whole cell.
CONST uint kListed = 0x80000000u;
CONST uint kAlone = 0xC0000000u;
CONST uint kLastInCell = 0x80000000u;
CONST uint kLastOfShape = 0x40000000u;
CONST uint kFlipsInside = 0x20000000u;  // Stands in for the shape's pieces outside this cell.
CONST uint kBuried = 0x10000000u;       // A glass face that light cannot tell, listed for particles alone.
CONST uint kPieceMask = 0x0FFFFFFFu;

// A stretch of outline from a to b: the points a + q with dot(normal, q) + q' Q q = 0, where Q is the
// symmetric matrix (xx, xy, yy). Q is 0 for a line; a curve bulges to the side where cross2(b - a, q) > 0,
// turns by at most 90 degrees, and has its normal pointing out of the bend.
struct Piece {
    Float ax;
    Float ay;
    Float bx;
    Float by;
    Float normalX;
    Float normalY;
    Float chord;
    Uint material;
    Float xx;
    Float xy;
    Float yy;
    Uint kind;  // Of its material, and kFiltered.
};

// How far a curve strays from its chord, over how far b is from the tangent at a. An arc reaches 0.30, and the
// most uneven parabola that the baker leaves 0.41.
CONST float kMostBulge = 0.42f;
CONST float kMarginSkins = 8.0f;  // A piece counts as near whatever is within so many skins of it.

CONST uint kVacuum = 0u;  // Material 0: empty space, and an open edge.

CONST uint kMirror = 0u;
CONST uint kGlass = 1u;
CONST uint kAbsorber = 2u;
CONST uint kDiffuse = 3u;
CONST uint kSplitter = 4u;
CONST uint kIdealLens = 5u;
CONST uint kIdealMirror = 6u;
CONST uint kFiltered = 8u;

struct Substance {
    Uint kind;
    Float keeps;       // The share of intensity that an event leaves.
    Float index;       // At kYellow.
    Float absorption;
    Float dispersion;  // Cauchy's B, in square micrometres.
    Float turns;       // The share of rays that a splitter reflects.
    Float restitution;
    Float power;    // 1 / focal length,
    Float middleX;  // and the middle of the segment. Each ideal shape has a substance of its own.
    Float middleY;
    Float bandFrom;  // Both are negated for a filter that acts outside its band.
    Float bandTo;
};

CONST float kYellow = 587.56f;

// Spectra are tabled at kSpectrumSteps + 1 wavelengths, a row each: red, green, blue and, in w, the share
// of the power below that wavelength. One more row holds the mean colour.
CONST float kViolet = 380.0f;
CONST float kSpectrumStep = 3.125f;
CONST uint kSpectrumSteps = 128u;
CONST float kRed = 780.0f;
CONST uint kNoSpectrum = 0xFFFFFFFFu;

// The wavelengths of a `color`'s channels, for filters.
CONST float kRedChannel = 610.0f;
CONST float kGreenChannel = 550.0f;
CONST float kBlueChannel = 465.0f;

// A light.
struct Source {
    Uint firstRay;
    Uint strideHigh;  // 1 / rays, in 2^-64; 0 for a single ray.
    Uint strideLow;
    Uint spectrum;  // Its first row.
    Float x;
    Float y;
    Float acrossX;  // From one side of a beam to the other.
    Float acrossY;
    Uint angle;       // In 2^-32 of a turn.
    Uint halfSpread;  // The same.
    Float wavelength;  // Negative for a light that has a colour.
    Float power;  // Of one ray, as a share of the strongest ray's.
    Float channel0;  // What one ray adds to each of the picture's channels.
    Float channel1;
    Float channel2;
    Uint sequenceIndex;  // Shifts its rays' low-discrepancy sequences against those of other lights.
};
