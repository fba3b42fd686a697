#pragma once

#include "core/figures/view.h"

#include <QJsonArray>
#include <QJsonObject>

namespace cutpoint {

inline constexpr std::size_t maxPins = 8;

/// A pinned run as files hold it. The same recipe gives the same run again.
struct PinnedRecipe {
    QString name;
    Recipe recipe;
    std::optional<double> threshold; ///< the one that it was pinned at
    QString focus;                   ///< this and the next say how many classes were called, as in a Decision
    std::optional<double> confidence;

    Decision decision() const { return {.value = threshold, .focus = focus, .confidence = confidence}; }
    bool operator==(const PinnedRecipe&) const = default;
};

/// An experiment and what stands around it in the window. Its file is an experiment file with one more key.
struct Project {
    Experiment experiment;
    std::vector<PinnedRecipe> pins;
    std::vector<PanelState> panels; ///< empty for the usual ones
    Subset subset = Subset::Test;
    QString fingerprint;     ///< of the data that it was saved with; empty if unknown
    bool awaitsData = false; ///< its upgrade from format 1 needs a file that could not be read
    bool operator==(const Project&) const = default;
};

/// The experiment's recipe, then those of the pins.
std::vector<Recipe*> recipesOf(Project& project);
/// Each once, however many recipes hold it.
std::vector<EmbeddedFile> embeddedFilesOf(Project project);

/// Paths are relative to `folder`. Embedded files appear as their ids; `saveProject` adds their bytes.
QJsonObject toJson(const Project& project, const QString& folder);
Project projectFromJson(const QJsonObject& json, const QString& folder);

Project loadProject(const QString& path);
void saveProject(const Project& project, const QString& path);

/// The project with the bytes of its data files inside it, so that it is the only file needed.
Project withEmbeddedData(Project project, const Job& job);
/// The project with every mention of one file changed to another.
Project withMovedFile(Project project, const QString& from, const QString& to);
/// The files on disk that a source or a project reads.
QStringList filesOf(const DataSource& source);
QStringList inputFiles(Project project);
/// The first file that the project needs and that is not there, if any.
QString missingFile(const Project& project);

/// Differs whenever a cell of the run's tables differs.
QString fingerprintOf(const Run& run);
/// Whether the fingerprint was taken of a run that trained on these cells.
bool isFingerprintOf(const QString& fingerprint, const Table& table);
/// Says so if the run's data is not the data that the fingerprint was taken of.
std::optional<Warning> dataChange(const Run& run, const QString& fingerprint);

} // namespace cutpoint
