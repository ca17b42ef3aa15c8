/** What the engine says on a step's behalf: about what it lacks, and about the files that it must leave alone. */
import { error, fileInTheWay, info, Messages, partialPackage, warning } from '../krm';

export const messages = new Messages({
  'partial-package': partialPackage(
    '{name} needs the whole package, since what it cannot see would count as missing. {remedy}',
  ),
  'kpt-breaks-encryption': error({
    text: 'kpt would write {holder} back with its keys sorted, and SOPS could then no longer decrypt it. Name it in .krmignore.',
    cause: 'kpt would sort the keys of a SOPS-encrypted JSON file, which would then no longer decrypt.',
    cure: 'Name the file in `.krmignore`, or encrypt it as YAML.',
  }),
  'untouchable-destination': fileInTheWay('{object} belongs in {holder}, which is {role}. Move that file away.'),

  'encrypted-file': warning({
    text: '{holder} is encrypted with SOPS, so {omission}. Edit it with sops, or exclude its objects.',
    cause: 'A function would change or copy an object in a SOPS file, which would then no longer decrypt.',
    cure: 'Do it yourself with `sops`, or exclude the object.',
  }),
  'unclear-file': warning({
    text: '{holder} is {role}, so {omission}. Edit it by hand, or exclude its objects.',
    cause:
      "The file is left alone, because kustomize also uses it as a patch or other input, or its kustomization does not parse. Other people's functions edit no patch, kustomization or template either.",
    cure: 'Give each use its own file, or correct the kustomization. Keep a foreign step off the file with `exclude`.',
  }),
  'overlay-depends': warning({
    text: 'left as it is, because {cause}. Make the change by hand, or exclude the object.',
    cause: 'The edit could break or alter a kustomize build, as when a patch needs the field or selects by the label.',
    cure: 'Change the file and the overlay by hand, or exclude the object.',
  }),

  'left-to-controller': info('not set, because krm-truce/controller-owned records that a controller owns it.'),
});
