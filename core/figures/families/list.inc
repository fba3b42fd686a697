// What the families add to the figures. FIGURE names a function that gives a FigureKind, and MARKS one that gives
// BoundaryMarks. Define either before including this file.
#ifndef FIGURE
#define FIGURE(describe)
#endif
#ifndef MARKS
#define MARKS(mark)
#endif

// Trees.
FIGURE(treeKind)
FIGURE(stoppingKind)

// Distances and densities.
FIGURE(neighboursKind)
FIGURE(densitiesKind)
FIGURE(marginsKind)
MARKS(neighbourMarks)
MARKS(ellipseMarks)
MARKS(marginMarks)

// Weights.
FIGURE(networkKind)

#undef FIGURE
#undef MARKS
