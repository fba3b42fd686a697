#pragma once

#include <QString>

namespace cutpoint::bench {

/// Prints one measurement. A figure above its `limit` is marked, and makes the program fail.
void show(const QString& what, double value, const QString& unit, double limit = 0);

// Inputs, each written once into a scratch folder. Their label is the last column, "y".
QString scratchFolder();
QString tallCsv(int rows);
QString wideCsv(int columns);
QString manyLevelsCsv(int rows);
/// The shape of the Adult census table: six numbers, and eight categories with 101 levels in all.
QString censusCsv(int rows);
QString sparseLibsvm(int rows);
QString workbook(int rows);

void timeStart();
int startAndExit();
void timeSlider();
void timeFrames();
void timeStalls();
void timePainting();
void timeStop();
void timeComparison();
void timeOpening();
void timeStudies();
void timeFamilyStalls();
void timeScaling();
void timeDigits();

} // namespace cutpoint::bench
