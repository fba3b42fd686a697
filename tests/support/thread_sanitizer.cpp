// Qt is not built with the thread sanitizer, so it cannot see that posting an event orders two threads. In such a
// build, this file shows it that order.

#ifdef __SANITIZE_THREAD__

#include <QObject>

#include <dlfcn.h>
#include <sanitizer/tsan_interface.h>

namespace {

char eventQueues;

[[maybe_unused]] const bool deliveryAcquires = QInternal::registerCallback(QInternal::EventNotifyCallback, [](void**) {
    __tsan_acquire(&eventQueues);
    return false;
});

} // namespace

// Stands in front of Qt's own, through which all work passes from one of our threads to another.
bool QMetaObject::invokeMethodImpl(QObject* object, QtPrivate::QSlotObjectBase* slot, Qt::ConnectionType type,
                                   void* result) {
    static const auto own = reinterpret_cast<decltype(&invokeMethodImpl)>(
        dlsym(RTLD_NEXT,
              "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv"));
    __tsan_release(&eventQueues);
    return own(object, slot, type, result);
}

extern "C" const char* __tsan_default_options() {
    return "ignore_noninstrumented_modules=1 die_after_fork=0";
}

#endif
