/** What is wrong with input that several functions or commands read. */
import { error, invalidSetting, Messages, oneCode, warning } from '../krm';

const invalidPath = oneCode('invalid-path', 'error', {
  cause: "A field's path is malformed, ends in a list position, or covers an object's type, name or namespace.",
  cure: "Correct it by the [syntax](retention.md#paths). Select a list element by a key, as in `[?@.name=='x']`.",
});

export const messages = new Messages({
  'rule-on-and-off': invalidSetting('the rule {rule} is in both enable and disable; take it out of one.'),
  'path-malformed': invalidPath(
    'the path "{path}" in {origin} is malformed at character {position}, after "{start}". {reason}',
  ),
  'path-by-position': invalidPath(
    'the path "{path}" in {origin} names a list element by its position. Select it by a key, as in [?@.name==\'x\'].',
  ),
  'path-without-wildcard': invalidPath(
    'the path "{path}" in {origin} has "{step}" where there is a list. A JSON Pointer has no wildcard, so use JSONPath.',
  ),
  'path-covers-identity': invalidPath(
    'the path "{path}" in {origin} covers an object\'s identity (apiVersion, kind, name or namespace). Name a narrower field.',
  ),
  'path-near-miss': warning({
    text: 'the path "{path}" in {origin} matches nothing, but there is a key "{key}". If you mean that, start the path with {spelling}.',
    cause: 'A path matches nothing, but a key is spelt almost the same.',
    cure: 'Correct the path, or [mark it as right](retention.md#paths-that-match-nothing).',
  }),
  'invalid-snapshot': error({
    text: 'a LiveSnapshot needs apiVersion {apiVersion} and spec.cluster; make it with "truce snapshot".',
    cause: 'A LiveSnapshot has another version, or names no cluster.',
    cure: 'Make it again with `truce snapshot`.',
  }),
  'no-managed-fields': error({
    text: 'no object in the input has managedFields; give kubectl --show-managed-fields.',
    cause: 'The live objects do not say who wrote each field.',
    cure: 'Give kubectl `--show-managed-fields`.',
  }),
  'live-objects-clash': error({
    text: 'the input has {object} twice with different uids, as from two clusters. Compare one cluster at a time.',
    cause: 'Two live objects have one name and different uids.',
    cure: 'Fetch them again, from one cluster.',
  }),
  'several-live-objects': warning({
    text: 'not compared: it has no namespace, and the input has one of its name in each of {namespaces}. Give kubectl one namespace at a time.',
    cause: 'A manifest without a namespace could be any of several live objects.',
    cure: 'Run the command once for each namespace that the manifest is applied to.',
  }),
});
