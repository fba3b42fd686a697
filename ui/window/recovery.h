#pragma once

#include "core/project/project.h"
#include "ui/document/worker.h"

#include <QLockFile>

namespace cutpoint {

/// A copy of unsaved work that outlives a crash. A lock tells the copies of running windows from abandoned ones.
class Recovery {
public:
    Recovery();
    ~Recovery();

    void keep(const Project& project);
    void drop();
    /// Makes an abandoned copy this window's own.
    void takeOver(const QString& copy);

    /// The newest copy that no running window owns, if any.
    static QString abandonedCopy();
    static bool isCopy(const QString& path);
    static Project load(const QString& copy);
    static void remove(const QString& copy);

private:
    void own(const QString& copy);

    QString path_;
    std::optional<QLockFile> lock_;
    std::optional<Worker> writer_;
};

} // namespace cutpoint
