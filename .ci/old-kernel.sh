# The confinement tests under Debian 12's own kernel, in QEMU. It sees this machine's files, read-only.
# shellcheck shell=bash
source .ci/common.sh

install_packages busybox-static cpio qemu-system-x86
if [ ! -d "$tools/kernel" ]; then
    image=$(apt-cache depends linux-image-amd64 | awk '/Depends: linux-image/ { print $2 }')
    (cd "$scratch" && apt-get download -qq "$image")
    dpkg -x "$scratch"/linux-image*.deb "$scratch/kernel"
    mv "$scratch/kernel" "$tools/kernel"
fi
tests=$(cargo test --workspace --test contest --no-run 2>&1 | grep -o 'debug/deps/contest-[0-9a-f]*')

mkdir -p "$scratch"/root/{bin,host}
cp /bin/busybox "$scratch/root/bin"
modules="virtio_ring virtio virtio_pci_modern_dev virtio_pci_legacy_dev virtio_pci netfs fscache 9pnet 9pnet_virtio 9p"
for module in $modules; do find "$tools/kernel" -name "$module.ko" -exec cp {} "$scratch/root" \; ; done
cat > "$scratch/root/init" <<INIT
#!/bin/busybox sh
/bin/busybox --install -s /bin
for module in $modules; do insmod /\$module.ko; done
mount -t 9p -o ro,trans=virtio,cache=loose,msize=512000 host /host
mount -t proc proc /host/proc; mount -t sysfs sys /host/sys; mount -t devtmpfs dev /host/dev
mkdir /host/dev/shm; mount -t tmpfs shm /host/dev/shm; mount -t tmpfs tmp /host/tmp
ip link set lo up; uname -r
chroot /host /usr/bin/env PATH=/usr/bin:/bin $target/$tests --ignored each_forbidden cannot_raise toward_the_memory_limit
poweroff -f
INIT
chmod +x "$scratch/root/init"
(cd "$scratch/root" && find . | cpio --quiet -o -H newc) > "$scratch/initrd"
qemu-system-x86_64 -m 2048 -smp 2 -nographic -nic none -no-reboot -kernel "$tools"/kernel/boot/vmlinuz-* \
    -initrd "$scratch/initrd" -append 'console=ttyS0 quiet panic=1 mitigations=off' \
    -virtfs local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap < /dev/null | tee "$scratch/report"
grep -q '6\.1\.0-' "$scratch/report"
grep -q 'test result: .*ok.*\. 4 passed' "$scratch/report"
