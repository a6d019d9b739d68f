#include "Libraries.h"

#include "Scene.h"

#include <dlfcn.h>
#include <stdexcept>

namespace harness {
namespace {

void *checked(void *handle) {
  if (!handle)
    throw std::runtime_error(dlerror());
  return handle;
}

class LoadedKernel : public Kernel {
public:
  LoadedKernel(void *references, void *subjects, const std::string &name)
      : description(*static_cast<Description *>(checked(dlsym(references, (name + "_description").c_str())))),
        reference(checked(dlsym(references, name.c_str()))), subject(checked(dlsym(subjects, name.c_str()))) {
  }

  [[nodiscard]] std::span<const Parameter> parameters() const override {
    return {description.parameters, description.parameters + description.parameterCount};
  }

  [[nodiscard]] AllLimits limits(const Scene &scene) const override {
    AllLimits all{};
    description.limits(scene.addresses().data(), all.data());
    return all;
  }

  [[nodiscard]] Outcome call(Build build, const Scene &scene) const override {
    const std::vector<void *> addresses = scene.addresses();
    void *function = build == Build::Reference ? reference : subject;
    return supervise([&] { description.invoke(function, addresses.data()); }, scene.watchedPage);
  }

private:
  const Description &description;
  void *reference;
  void *subject;
};

} // namespace

KernelFinder openLibraries(const std::string &reference, const std::string &subject,
                           int patienceMilliseconds) {
  void *references = checked(dlopen(reference.c_str(), RTLD_NOW));
  void *subjects = checked(dlopen(subject.c_str(), RTLD_NOW));
  startSupervising(patienceMilliseconds);
  return [=](const std::string &name) { return std::make_unique<LoadedKernel>(references, subjects, name); };
}

} // namespace harness
